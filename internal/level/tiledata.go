package level

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/klauspost/compress/zstd"

	"github.com/stagecraft/stagecraft/flow"
)

// chunk is a rectangle of a tile layer's cells. A finite layer is one chunk, and an infinite one has many.
type chunk struct {
	X      int `xml:"x,attr"`
	Y      int `xml:"y,attr"`
	Width  int `xml:"width,attr"`
	Height int `xml:"height,attr"`

	// One of these holds the cells.
	Text  string `xml:",chardata" json:"-"`
	Tiles []struct {
		GID uint32 `xml:"gid,attr"`
	} `xml:"tile" json:"-"`
	JSON json.RawMessage `xml:"-" json:"data"`
}

// tileData is the cells of a tile layer, as they are saved.
type tileData struct {
	Encoding    string  `xml:"encoding,attr"`
	Compression string  `xml:"compression,attr"`
	Chunks      []chunk `xml:"chunk"`
	chunk
}

// eachTile calls visit with every cell of a tile layer that is not empty, and its global tile id with the flip bits.
// It stops when visit returns false.
func (m *tiledMap) eachTile(layer *node, visit func(cell, uint32) bool) {
	d := m.doc
	raw := layer.get("chunks")
	if raw == nil {
		raw = layer.get("data")
	}
	if raw == nil {
		return
	}
	chunks, data, err := d.readChunks(layer, raw)
	for _, c := range chunks {
		var gids []uint32
		if err == nil && !m.listing.countCells(d, raw, c.Width, c.Height) {
			return
		}
		if err == nil {
			gids, err = data.decode(c)
		}
		for i, gid := range gids {
			if gid&gidMask != 0 && !visit(cell{c.X + i%c.Width, c.Y + i/c.Width}, gid) {
				return
			}
		}
	}
	if err != nil {
		d.fail(flow.CodeSyntax, d.pos(raw), "the tiles of the layer %q cannot be read: %v", layer.get("name").string(), err)
	}
}

// readChunks parses the part of the file that holds a layer's cells, which the document keeps as raw text.
func (d *document) readChunks(layer, raw *node) ([]chunk, tileData, error) {
	data := tileData{Encoding: layer.get("encoding").string(), Compression: layer.get("compression").string()}
	var err error
	switch {
	case d.xml:
		err = xml.Unmarshal([]byte(raw.text), &data)
	case raw.name == "chunks":
		err = json.Unmarshal([]byte(raw.text), &data.Chunks)
	default:
		data.JSON = json.RawMessage(raw.text)
	}
	holdsCells := data.JSON != nil || len(data.Tiles) > 0 || strings.TrimSpace(data.Text) != ""
	if len(data.Chunks) > 0 || !holdsCells {
		return data.Chunks, data, err
	}
	data.Width, data.Height = int(d.number(d.need(layer, "width"))), int(d.number(d.need(layer, "height")))
	return []chunk{data.chunk}, data, err
}

// decode returns the global tile ids of a chunk, row by row.
func (data tileData) decode(c chunk) (gids []uint32, err error) {
	if max(c.X, -c.X, c.Y, -c.Y) > maxCoordinate {
		return nil, errors.New("a chunk lies too far out")
	}
	if bytes.HasPrefix(c.JSON, []byte(`"`)) {
		if err := json.Unmarshal(c.JSON, &c.Text); err != nil {
			return nil, err
		}
		c.JSON = nil
	}
	count := c.Width * c.Height
	switch {
	case c.JSON != nil:
		err = json.Unmarshal(c.JSON, &gids)
	case data.Encoding == "csv":
		gids, err = decodeCSV(c.Text)
	case data.Encoding == "base64":
		gids, err = decodeBase64(c.Text, data.Compression, count)
	case data.Encoding == "":
		for _, tile := range c.Tiles {
			gids = append(gids, tile.GID)
		}
	default:
		err = fmt.Errorf("the encoding %q is not supported", data.Encoding)
	}
	if err == nil && len(gids) != count {
		err = fmt.Errorf("they do not number %d by %d", c.Width, c.Height)
	}
	if err != nil {
		return nil, err
	}
	return gids, nil
}

func decodeCSV(text string) (gids []uint32, err error) {
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		gid, err := strconv.ParseUint(field, 10, 32)
		if err != nil {
			return nil, fmt.Errorf("%.20q is no tile id", field)
		}
		gids = append(gids, uint32(gid))
	}
	return gids, nil
}

// decodeBase64 unpacks at most one id more than the count that it expects, however much the text would unpack to.
func decodeBase64(text, compression string, count int) ([]uint32, error) {
	packed, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
	if err != nil {
		return nil, err
	}
	stream, err := decompress(bytes.NewReader(packed), compression)
	if err != nil {
		return nil, err
	}
	defer stream.Close() //nolint:errcheck // it was only read
	const idSize = 4
	unpacked, err := io.ReadAll(io.LimitReader(stream, int64(count+1)*idSize))
	gids := make([]uint32, len(unpacked)/idSize)
	for i := range gids {
		gids[i] = binary.LittleEndian.Uint32(unpacked[i*idSize:])
	}
	return gids, err
}

func decompress(packed io.Reader, compression string) (io.ReadCloser, error) {
	switch compression {
	case "":
		return io.NopCloser(packed), nil
	case "gzip":
		return gzip.NewReader(packed)
	case "zlib":
		return zlib.NewReader(packed)
	case "zstd":
		decoder, err := zstd.NewReader(packed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxFileSize))
		if err != nil {
			return nil, err
		}
		return decoder.IOReadCloser(), nil
	}
	return nil, fmt.Errorf("the compression %q is not supported", compression)
}
