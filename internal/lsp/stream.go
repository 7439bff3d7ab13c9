package lsp

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"strconv"

	"github.com/sourcegraph/jsonrpc2"
)

// newStream returns the messages of a connection.
func newStream(in io.Reader, out io.Writer) jsonrpc2.ObjectStream {
	return jsonrpc2.NewBufferedStream(pipes{in, out}, codec{})
}

// pipes are the server's input and output, which are its caller's to close.
type pipes struct {
	io.Reader
	io.Writer
}

func (pipes) Close() error { return nil }

// codec is the library's, but passes over a message that is no JSON-RPC, where that ends the connection.
type codec struct{ jsonrpc2.VSCodeObjectCodec }

func (codec) ReadObject(stream *bufio.Reader, into any) error {
	for {
		header, err := textproto.NewReader(stream).ReadMIMEHeader()
		if err != nil {
			return err
		}
		length, err := strconv.ParseInt(header.Get("Content-Length"), 10, 64)
		if err != nil {
			return fmt.Errorf("a message has no Content-Length: %w", err)
		}
		body, err := io.ReadAll(io.LimitReader(stream, length))
		if err != nil {
			return err
		}
		if surviving(func() error { return json.Unmarshal(body, into) }) == nil {
			return nil
		}
	}
}
