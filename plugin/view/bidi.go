package view

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-text/typesetting/bidi"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	class "golang.org/x/text/unicode/bidi"
)

// readsRightToLeft reports whether a text is in a script such as Arabic or Hebrew. It goes by the first letter and by
// most of them, since such a line may start with a name in Latin letters.
func readsRightToLeft(s string) bool {
	letters, lead := 0, 0
	for _, char := range s {
		switch properties, _ := class.LookupRune(char); properties.Class() {
		case class.L:
			letters, lead = letters+1, lead-1
		case class.R, class.AL:
			if letters == 0 {
				return true
			}
			lead++
		}
	}
	return lead > 0
}

// A cluster is the glyphs that draw one character, or several that cannot be parted.
type cluster struct {
	glyphs []text.Glyph
	level  bidi.Level // odd where the text runs from right to left
}

func (c cluster) start() int { return c.glyphs[0].StartIndexInBytes }

// shapeRow shapes a line, and puts it in the order of Unicode's bidirectional algorithm. A text.MultiFace does that
// only within each stretch that one of its fonts draws, so Arabic words with spaces from another font come out reversed.
func shapeRow(line string, face text.Face, rightToLeft bool) (r row) {
	clusters := clustersOf(shape(line, face))
	setLevels(clusters, line, rightToLeft)
	reorder(clusters)
	for _, c := range clusters {
		glyphs := mirrored(c, line, face)
		shift := r.width - glyphs[0].OriginX
		for _, g := range glyphs {
			g.X, g.OriginX, g.StartIndexInBytes = g.X+math.Round(shift), g.OriginX+shift, c.start()
			r.glyphs, r.width = append(r.glyphs, g), r.width+g.AdvanceX
		}
	}
	return r
}

// clustersOf groups glyphs, in the order in which their characters are read.
func clustersOf(glyphs []text.Glyph) (clusters []cluster) {
	for len(glyphs) > 0 {
		count := 1
		for count < len(glyphs) && glyphs[count].StartIndexInBytes == glyphs[0].StartIndexInBytes {
			count++
		}
		clusters, glyphs = append(clusters, cluster{glyphs: glyphs[:count]}), glyphs[count:]
	}
	slices.SortStableFunc(clusters, func(a, b cluster) int { return a.start() - b.start() })
	return clusters
}

func setLevels(clusters []cluster, line string, rightToLeft bool) {
	direction := bidi.LeftToRight
	if rightToLeft {
		direction = bidi.RightToLeft
	}
	var algorithm bidi.Paragraph
	runs := algorithm.SegmentString(line, direction)
	run, bytes, runes := 0, 0, 0
	for i := 0; i < len(clusters) && runs.NumRuns() > 0; i++ {
		start := min(clusters[i].start(), len(line))
		runes, bytes = runes+utf8.RuneCountInString(line[bytes:start]), start
		for run+1 < runs.NumRuns() && runs.Run(run).End <= runes {
			run++
		}
		clusters[i].level = runs.Run(run).Level
	}
}

// reorder is the algorithm's rule L2: from the highest level down, each stretch at that level or above is reversed.
func reorder(clusters []cluster) {
	var highest bidi.Level
	for _, c := range clusters {
		highest = max(highest, c.level)
	}
	for level := highest; level > 0; level-- {
		for start := 0; start < len(clusters); start++ {
			end := start
			for end < len(clusters) && clusters[end].level >= level {
				end++
			}
			slices.Reverse(clusters[start:end])
			start = end
		}
	}
}

// mirrored returns a cluster's glyphs. If it is a bracket, that faces the way in which the text around it runs.
func mirrored(c cluster, line string, face text.Face) []text.Glyph {
	const brackets, opposites = "()[]{}<>«»‹›", ")(][}{><»«›‹"
	char, size := utf8.DecodeRuneInString(line[min(c.start(), len(line)):])
	at := strings.IndexRune(brackets, char)
	if at < 0 || c.glyphs[0].EndIndexInBytes != c.start()+size {
		return c.glyphs
	}
	// Alone, a bracket is mirrored just if the face itself is set to run from right to left.
	alone := shape(brackets[at:at+size], face)
	if len(alone) == 0 {
		return c.glyphs
	}
	faceMirrors, textMirrors := alone[0].OriginX < 0, c.level%2 == 1
	if faceMirrors == textMirrors {
		return alone
	}
	if opposite := shape(opposites[at:at+size], face); len(opposite) > 0 {
		return opposite
	}
	return alone
}
