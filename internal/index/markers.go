package index

import (
	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// markers notes where a sequence names its times. The expression compiler tells of their uses.
func (n noter) markers(sequence cinematics.Sequence) {
	for _, marker := range sequence.Markers {
		n.add(*n.context, symbol.Name{Kind: symbol.Marker, Owner: sequence.Name, Text: marker.Name}, symbol.Define, marker.Source.Head(), Target{})
	}
}
