package save

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"

	"github.com/fxamacker/cbor/v2"
)

// What can be wrong with a file.
var (
	ErrForeign = errors.New("stagecraft: the file is of another kind, or of another game")
	ErrDamaged = errors.New("stagecraft: the file is damaged")
	ErrNewer   = errors.New("stagecraft: the file is from a newer version")
	// ErrCutShort is an ErrDamaged.
	ErrCutShort = fmt.Errorf("%w: it is cut short", ErrDamaged)
)

// Version is that of the format. It rises only when an older release would misread a file.
const Version = 1

// maxChunk is the most bytes that a chunk may unpack to.
const maxChunk = 1 << 30

// A file starts with its kind and the version, on a line of text. Chunks follow: each is its length and its CRC-32,
// as little-endian 32-bit numbers, and then one CBOR value, deflated.
const firstLine = "stagecraft %s %d\n"

// Writer writes a file.
type Writer struct {
	out      io.Writer
	pending  bytes.Buffer
	deflater *flate.Writer
}

// NewWriter returns a writer of a kind of file, which writes nothing before the first chunk.
func NewWriter(out io.Writer, kind string) *Writer {
	w := &Writer{out: out}
	w.deflater, _ = flate.NewWriter(nil, flate.BestSpeed) // only an unknown level is an error
	fmt.Fprintf(&w.pending, firstLine, kind, Version)
	return w
}

// Write adds a chunk, in one call of the underlying writer.
func (w *Writer) Write(value any) error {
	plain, err := Marshal(value)
	if err != nil {
		return err
	}
	if len(plain) > maxChunk {
		return fmt.Errorf("stagecraft: the state is larger than %d MiB", maxChunk>>20)
	}
	start := w.pending.Len()
	w.pending.Write(make([]byte, 8))
	w.deflater.Reset(&w.pending)
	_, err = w.deflater.Write(plain)
	if err := errors.Join(err, w.deflater.Close()); err != nil {
		return err
	}
	chunk := w.pending.Bytes()[start:]
	binary.LittleEndian.PutUint32(chunk, uint32(len(chunk)-8))
	binary.LittleEndian.PutUint32(chunk[4:], crc32.ChecksumIEEE(chunk[8:]))
	_, err = w.pending.WriteTo(w.out)
	return err
}

// ReadKind reads a file's first line, and no further.
func ReadKind(in io.Reader, kind string) error {
	want := fmt.Sprintf(firstLine, kind, Version)
	line := make([]byte, len(want))
	n, err := io.ReadFull(in, line)
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return err
	}
	var found string
	var version int
	_, _ = fmt.Sscanf(string(line[:n]), firstLine, &found, &version) // what it cannot read stays zero
	switch {
	case string(line[:n]) == want:
		return nil
	case string(line[:n]) == want[:n]:
		return ErrCutShort
	case found != kind:
		return fmt.Errorf("%w: it is not a %s", ErrForeign, kind)
	case version > Version:
		return fmt.Errorf("%w: its format is %d, and this one reads up to %d", ErrNewer, version, Version)
	}
	return damaged("its first line has been changed, as a transfer in text mode does")
}

// ReadChunk reads the next chunk. It returns io.EOF if the file ends before it.
func ReadChunk(in io.Reader, into any) error {
	var head [8]byte
	if _, err := io.ReadFull(in, head[:]); errors.Is(err, io.ErrUnexpectedEOF) {
		return ErrCutShort
	} else if err != nil {
		return err
	}
	size := int64(binary.LittleEndian.Uint32(head[:]))
	packed, err := io.ReadAll(io.LimitReader(in, size))
	switch {
	case err != nil:
		return err
	case int64(len(packed)) < size:
		return ErrCutShort
	case crc32.ChecksumIEEE(packed) != binary.LittleEndian.Uint32(head[4:]):
		return damaged("its checksum is wrong")
	}
	const usualRatio = 8
	plain := bytes.NewBuffer(make([]byte, 0, min(size*usualRatio, maxChunk)))
	if _, err = plain.ReadFrom(io.LimitReader(flate.NewReader(bytes.NewReader(packed)), maxChunk)); err == nil {
		err = Unmarshal(plain.Bytes(), into)
	}
	if err != nil {
		return damaged("%v", err)
	}
	return nil
}

// Marshal encodes a value as CBOR. Equal values give equal bytes.
func Marshal(value any) ([]byte, error) {
	mode, err := cbor.EncOptions{Sort: cbor.SortBytewiseLexical, ShortestFloat: cbor.ShortestFloat16, Time: cbor.TimeRFC3339Nano}.EncMode()
	if err != nil {
		return nil, err
	}
	return mode.Marshal(value)
}

// Unmarshal undoes Marshal. It passes over fields that it does not know.
func Unmarshal(data []byte, into any) error {
	mode, err := cbor.DecOptions{
		MaxArrayElements: math.MaxInt32, MaxMapPairs: math.MaxInt32, MaxNestedLevels: 1 << 14,
		UTF8: cbor.UTF8DecodeInvalid, FieldNameMatching: cbor.FieldNameMatchingCaseSensitive,
	}.DecMode()
	if err != nil {
		return err
	}
	return mode.Unmarshal(data, into)
}

// Encode writes a save.
func Encode(out io.Writer, image *Image) error { return NewWriter(out, "save").Write(image) }

// Decode reads a save, and nothing that follows it.
func Decode(in io.Reader) (*Image, error) {
	if err := ReadKind(in, "save"); err != nil {
		return nil, err
	}
	image := new(Image)
	if err := ReadChunk(in, image); errors.Is(err, io.EOF) {
		return nil, ErrCutShort
	} else if err != nil {
		return nil, err
	}
	return image, image.Validate()
}
