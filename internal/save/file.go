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
	"time"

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
const Version = 2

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
	if err := w.add(value); err != nil {
		return err
	}
	_, err := w.pending.WriteTo(w.out)
	return err
}

// add puts a chunk with those that are yet to be written.
func (w *Writer) add(value any) error {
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
	return nil
}

// ReadKind reads a file's first line, and no further. It returns the file's version.
func ReadKind(in io.Reader, kind string) (version int, err error) {
	line := make([]byte, len(fmt.Sprintf(firstLine, kind, Version)))
	n, err := io.ReadFull(in, line)
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return 0, err
	}
	for known := 1; known <= Version; known++ {
		want := fmt.Sprintf(firstLine, kind, known)
		if string(line[:n]) == want {
			return known, nil
		}
		if string(line[:n]) == want[:n] {
			return 0, ErrCutShort
		}
	}
	var found string
	_, _ = fmt.Sscanf(string(line[:n]), firstLine, &found, &version) // what it cannot read stays zero
	switch {
	case found != kind:
		return 0, fmt.Errorf("%w: it is not a %s", ErrForeign, kind)
	case version > Version:
		return 0, fmt.Errorf("%w: its format is %d, and this one reads up to %d", ErrNewer, version, Version)
	}
	return 0, damaged("its first line has been changed, as a transfer in text mode does")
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

// Summary is the first chunk of a save, which a menu can read without the rest. A save of format 1 has none.
type Summary struct {
	Game     string        `cbor:",omitempty"`
	Label    string        `cbor:",omitempty"`
	PlayTime time.Duration `cbor:",omitempty"`
	Tick     int64
}

// Encode writes a save, in one call of the writer.
func Encode(out io.Writer, image *Image, label string) error {
	w := NewWriter(out, "save")
	if err := w.add(Summary{image.Game, label, image.PlayTime, image.Tick}); err != nil {
		return err
	}
	return w.Write(image)
}

// DecodeSummary reads as little of a save as it can.
func DecodeSummary(in io.Reader) (Summary, error) {
	summary, image, err := decodeFirstChunk(in)
	if err == nil && image != nil {
		summary = Summary{Game: image.Game, PlayTime: image.PlayTime, Tick: image.Tick}
	}
	return summary, err
}

// Decode reads a save, and nothing that follows it.
func Decode(in io.Reader) (*Image, error) {
	_, image, err := decodeFirstChunk(in)
	if err != nil || image != nil {
		return image, err
	}
	return decodeImage(in)
}

// decodeFirstChunk returns a summary or, for format 1, an image.
func decodeFirstChunk(in io.Reader) (summary Summary, image *Image, err error) {
	version, err := ReadKind(in, "save")
	switch {
	case err != nil:
	case version == 1:
		image, err = decodeImage(in)
	default:
		err = requireChunk(in, &summary)
	}
	return summary, image, err
}

func decodeImage(in io.Reader) (*Image, error) {
	image := new(Image)
	if err := requireChunk(in, image); err != nil {
		return nil, err
	}
	if err := image.Validate(); err != nil {
		return nil, err
	}
	if image.Format < 2 {
		image.PlayTime = TimeOfTicks(image.Tick, image.TickRate)
	}
	return image, nil
}

// TimeOfTicks returns how long a number of ticks take.
func TimeOfTicks(ticks int64, tickRate int) time.Duration {
	rate := int64(tickRate)
	return time.Duration(ticks/rate)*time.Second + time.Duration(ticks%rate)*time.Second/time.Duration(rate)
}

func requireChunk(in io.Reader, into any) error {
	err := ReadChunk(in, into)
	if errors.Is(err, io.EOF) {
		return ErrCutShort
	}
	return err
}
