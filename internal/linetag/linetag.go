// Package linetag gives a stable id to each line, option and subtitle that lacks one, by editing the text of its file.
// It only inserts, wherever that is possible, so comments, layout, line ends and encoding stay as they are.
package linetag

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/digest"
	"github.com/stagecraft/stagecraft/internal/locale"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/source"
	"github.com/stagecraft/stagecraft/internal/yarn"
)

// Change is the new content of one file.
type Change struct {
	Name   string
	Data   []byte
	Tagged int // how many lines have got an id
}

// edit replaces a span, which is empty for an insertion.
type edit struct {
	source.Span
	text string
}

// Tag returns the files that change, given a project and its texts. The warnings are about lines that it must leave.
func Tag(project *script.Project, uses []locale.Use) (changes []Change, warnings flow.Diagnostics) {
	ids := idMaker{}
	untagged := map[string][]locale.Use{}
	seen := map[flow.Pos]bool{}
	for _, use := range uses {
		ids[use.LineID] = true
		if use.IsSpoken() && use.LineID == "" && use.Written != "" && !seen[use.KeyPos] {
			seen[use.KeyPos] = true
			untagged[use.KeyPos.File] = append(untagged[use.KeyPos.File], use)
		}
	}
	yarnFiles := map[string]*yarn.File{}
	for _, file := range project.Yarn {
		yarnFiles[file.Name] = file.Syntax()
	}
	for _, name := range project.Files {
		var t tagger
		switch {
		case len(untagged[name]) == 0:
		case yarnFiles[name] != nil:
			t = tagger{File: yarnFiles[name].File, ids: ids}
			t.tagYarn(yarnFiles[name])
		case project.File(name) != nil:
			t = tagger{File: project.File(name).File, ids: ids}
			t.tagYAML(project.File(name).Documents, untagged[name])
		}
		warnings = append(warnings, t.warnings...)
		if t.tagged > 0 {
			changes = append(changes, Change{name, t.edited(), t.tagged})
		}
	}
	return changes, warnings
}

// tagger gathers the edits of one file.
type tagger struct {
	*source.File
	ids      idMaker
	edits    []edit
	tagged   int
	warnings flow.Diagnostics
}

func (t *tagger) insert(offset int, text string) {
	t.edits = append(t.edits, edit{source.Span{Start: offset, End: offset}, text})
}

func (t *tagger) edited() []byte {
	slices.SortStableFunc(t.edits, func(a, b edit) int { return a.Start - b.Start })
	var text strings.Builder
	copied := 0
	for _, e := range t.edits {
		text.WriteString(t.Text[copied:e.Start] + e.text)
		copied = e.End
	}
	return t.Encode(text.String() + t.Text[copied:])
}

func (t *tagger) tagYarn(file *yarn.File) {
	file.Lines(func(node *yarn.Node, line *yarn.Line) {
		_, tagged := line.Tag(yarn.LineTag)
		_, isShadow := line.Tag(yarn.ShadowTag)
		if !tagged && !isShadow {
			words := t.Text[line.Start.Offset:line.End.Offset]
			t.insert(int(line.End.Offset), " #"+yarn.LineTag+t.ids.next(node.Title.Text, words))
			t.tagged++
		}
	})
}

// idMaker holds the ids that are taken.
type idMaker map[string]bool

var notInFileNames = regexp.MustCompile(`[^a-z0-9]+`)

// next returns a new id, such as ferry_3fa2c1, which also names a clip. It comes from the words and not from a count,
// so that lines which are tagged on two branches of a project get different ids.
func (taken idMaker) next(scriptName, words string) string {
	prefix := strings.Trim(notInFileNames.ReplaceAllString(strings.ToLower(scriptName), "_"), "_")
	if prefix == "" || prefix[0] <= '9' {
		prefix = "line" + prefix
	}
	sum := digest.Sum(0).Text(scriptName).Text(words).Int(int64(len(taken)))
	for {
		id := fmt.Sprintf("%s_%06x", prefix, uint64(sum)&0xffffff)
		if !taken[id] {
			taken[id] = true
			return id
		}
		sum = sum.Add(1)
	}
}
