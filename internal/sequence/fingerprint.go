package sequence

import (
	"slices"

	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/digest"
)

// Fingerprint describes the moments of one pass by what they do, so that they can be found again wherever an edit has
// moved them. Saves hold it, under the names in the tags.
type Fingerprint struct {
	Signatures []Signature `cbor:"Motifs"`
	Order      []int32     // by moment: the index of its signature
	Timing     digest.Sum  // of the times of all the moments
}

// Signature is what some moments have in common that do the same, and so can stand for each other.
type Signature struct {
	Sum digest.Sum
	// Steps has a sum for each step of an event key. By those a key is known when others of its steps were edited.
	Steps []digest.Sum `cbor:"Traits,omitempty"`
}

func (seq *sequence) fingerprint(backward bool) *Fingerprint {
	cached := &seq.fingerprints[directionIndex(backward)]
	if *cached != nil {
		return *cached
	}
	f, indices := &Fingerprint{}, map[digest.Sum]int32{}
	for _, m := range seq.schedule(backward) {
		signature := m.signature()
		index, known := indices[signature.Sum]
		if !known {
			index = int32(len(f.Signatures))
			indices[signature.Sum] = index
			f.Signatures = append(f.Signatures, signature)
		}
		f.Order, f.Timing = append(f.Order, index), f.Timing.Int(m.time)
	}
	*cached = f
	return f
}

func (m *moment) signature() Signature {
	signature := Signature{Sum: digest.Sum(0).Int(int64(m.kind))}
	for path := m.path; path != nil; path = path.parent {
		signature.Sum = signature.Sum.Text(path.sub.child.script.Name)
	}
	switch {
	case m.kind == trackEnds:
		signature.Sum = signature.Sum.Text(m.track.place.Text)
	case m.kind != keyFires:
		// The path says it all.
	case m.key.block == nil:
		signature.Sum = signature.Sum.Text(m.key.animationMarker)
	default:
		for place := range m.key.place.All {
			if sum, distinctive := stepSum(place); distinctive {
				signature.Sum, signature.Steps = signature.Sum.Add(uint64(sum)), append(signature.Steps, sum)
			}
		}
	}
	return signature
}

// stepSum sums a step up by its id, or else by its text. One that has no text but its verb is not distinctive.
func stepSum(place *core.Place) (sum digest.Sum, distinctive bool) {
	switch {
	case place.Spec == nil:
		return 0, false
	case place.Name != "":
		return digest.Sum(1).Text(place.Name), true
	}
	sum = sum.Text(place.Content())
	for _, condition := range place.Spec.Common().When {
		sum = sum.Text(string(condition))
	}
	return sum, place.Content() != place.Kind
}

func (f *Fingerprint) equal(other *Fingerprint) bool {
	return f.Timing == other.Timing && slices.Equal(f.Order, other.Order) &&
		slices.EqualFunc(f.Signatures, other.Signatures, func(a, b Signature) bool { return a.Sum == b.Sum })
}

// valid reports whether a fingerprint from a save makes sense.
func (f *Fingerprint) valid() bool {
	return !slices.ContainsFunc(f.Order, func(index int32) bool { return index < 0 || int(index) >= len(f.Signatures) })
}

// noMatch stands for a signature that has no counterpart, or has several.
const noMatch = -1

// match returns, for each signature of an old fingerprint, the index of the one that it has become in this, or noMatch.
func (f *Fingerprint) match(old *Fingerprint) []int32 {
	newLeft, oldLeft := make(map[digest.Sum]int32, len(f.Signatures)), map[digest.Sum]int32{}
	for i, signature := range f.Signatures {
		newLeft[signature.Sum] = int32(i)
	}
	matches := make([]int32, len(old.Signatures))
	for i, signature := range old.Signatures {
		if same, found := newLeft[signature.Sum]; found {
			matches[i] = same
			delete(newLeft, signature.Sum)
		} else {
			matches[i], oldLeft[signature.Sum] = noMatch, int32(i)
		}
	}
	// What is left was edited. Two of those are the same key if they share a step that no other on either side has.
	oldOwners, newOwners, taken := old.stepOwners(oldLeft), f.stepOwners(newLeft), map[int32]bool{}
	for i, signature := range old.Signatures {
		for _, step := range signature.Steps {
			candidate, found := newOwners[step]
			if matches[i] == noMatch && oldOwners[step] == int32(i) && found && candidate != noMatch && !taken[candidate] {
				matches[i], taken[candidate] = candidate, true
			}
		}
	}
	return matches
}

// stepOwners maps each step of some signatures to the one that has it, or to noMatch if several do.
func (f *Fingerprint) stepOwners(signatures map[digest.Sum]int32) map[digest.Sum]int32 {
	owners := map[digest.Sum]int32{}
	for _, i := range signatures {
		for _, step := range f.Signatures[i].Steps {
			if other, taken := owners[step]; taken && other != i {
				owners[step] = noMatch
			} else {
				owners[step] = i
			}
		}
	}
	return owners
}
