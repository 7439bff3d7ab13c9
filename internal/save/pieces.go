package save

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// piece is a stretch of a chunk's CBOR. Pieces are encoded and deflated apart, and so on all processors at once.
type piece struct {
	before []byte
	value  any  // nil for none
	items  bool // the value is a list or a map, whose head is left out
}

// pieceLength is how many records of a long list make a piece. It is fixed, so that every machine writes the same file.
const pieceLength = 2048

// What joins the pieces, from RFC 8949.
const (
	openMap  = 0xbf
	closeMap = 0xff
	longList = 0x9a // a 32-bit length follows
	text     = 0x60 // plus a length below 24
)

// pieces returns an image as one piece or, if it is large, as a map whose long lists come last.
func (image *Image) pieces() []piece {
	rest := *image
	lists := slices.Concat(split("Entities", &rest.Entities), split("Runs", &rest.Runs), split("Threads", &rest.Threads),
		split("Events", &rest.Events), split("Properties", &rest.Properties))
	if lists == nil {
		return []piece{{value: image}}
	}
	return slices.Concat([]piece{{[]byte{openMap}, &rest, true}}, lists, []piece{{before: []byte{closeMap}}})
}

// split takes a long list away, and returns its name and its records as pieces.
func split[T any](name string, list *[]T) (pieces []piece) {
	if len(*list) <= pieceLength {
		return nil
	}
	for records := range slices.Chunk(*list, pieceLength) {
		pieces = append(pieces, piece{value: records, items: true})
	}
	head := append(append([]byte{text + byte(len(name))}, name...), longList)
	pieces[0].before, *list = binary.BigEndian.AppendUint32(head, uint32(len(*list))), nil
	return pieces
}

// headLength returns the length of the head of a list or a map, from its first byte.
func headLength(first byte) int {
	if size := first & 31; size >= 24 {
		return 1 + 1<<(size-24)
	}
	return 1
}

// packer is what one processor needs to pack pieces.
type packer struct {
	plain    bytes.Buffer
	deflater *flate.Writer
}

// pack returns a piece's part of a deflated stream, and how long it was before.
func (p *packer) pack(own piece, last bool) (packed []byte, size int, err error) {
	if p.plain.Reset(); own.value != nil {
		if err := marshalTo(&p.plain, own.value); err != nil {
			return nil, 0, err
		}
	}
	if own.items {
		p.plain.Next(headLength(p.plain.Bytes()[0]))
	}
	if p.deflater == nil {
		p.deflater, _ = flate.NewWriter(nil, flate.BestSpeed) // the level is valid
	}
	out, end := bytes.NewBuffer(make([]byte, 0, p.plain.Len()/4)), p.deflater.Flush
	if p.deflater.Reset(out); last {
		end = p.deflater.Close
	}
	_, before := p.deflater.Write(own.before)
	_, within := p.deflater.Write(p.plain.Bytes())
	err = errors.Join(before, within, end())
	return out.Bytes(), len(own.before) + p.plain.Len(), err
}

// packAll packs pieces with one packer, and with more on the other processors if there are many.
func (p *packer) packAll(pieces []piece) (packed [][]byte, size int64, err error) {
	packed = make([][]byte, len(pieces))
	problems := make([]error, len(pieces))
	var taken, total atomic.Int64
	work := func(p *packer) {
		for i := int(taken.Add(1)) - 1; i < len(pieces); i = int(taken.Add(1)) - 1 {
			var size int
			packed[i], size, problems[i] = p.pack(pieces[i], i == len(pieces)-1)
			total.Add(int64(size))
		}
	}
	var others sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(pieces)/4) - 1 {
		others.Go(func() { work(new(packer)) })
	}
	work(p)
	others.Wait()
	return packed, total.Load(), errors.Join(problems...)
}
