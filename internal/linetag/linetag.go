// Package linetag gives a stable id to each line, option and subtitle that lacks one, by editing the text of its file.
// Package edit makes the changes, so comments, layout, line ends and encoding stay as they are.
package linetag

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/digest"
	"github.com/stagecraft/stagecraft/internal/edit"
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
		t := tagger{ids: ids}
		switch {
		case len(untagged[name]) == 0:
		case yarnFiles[name] != nil:
			t.tagYarn(yarnFiles[name])
		case project.File(name) != nil:
			t.tagYAML(project.File(name).File, untagged[name])
		}
		warnings = append(warnings, t.warnings...)
		if t.tagged > 0 {
			changes = append(changes, Change{name, t.edit.Bytes(), t.tagged})
		}
	}
	return changes, warnings
}

// tagger makes the edit of one file.
type tagger struct {
	ids      idMaker
	edit     edit.Edit
	tagged   int
	warnings flow.Diagnostics
}

func (t *tagger) warn(pos flow.Pos, message string) {
	t.warnings = append(t.warnings, flow.Diagnostic{Severity: flow.Warning, Code: flow.CodeUnsupported, Pos: pos, Message: message})
}

func (t *tagger) tagYarn(file *yarn.File) {
	t.edit.File = file.File
	file.Lines(func(node *yarn.Node, line *yarn.Line) {
		_, tagged := line.Tag(yarn.LineTag)
		_, isShadow := line.Tag(yarn.ShadowTag)
		if !tagged && !isShadow {
			id := t.ids.next(node.Title.Text, file.Text[line.Start.Offset:line.End.Offset])
			t.edit.Changes = append(t.edit.Changes, edit.Insert(int(line.End.Offset), " #"+yarn.LineTag+id))
			t.tagged++
		}
	})
}

func (t *tagger) tagYAML(file *source.File, uses []locale.Use) {
	d := edit.Open(file)
	err := d.Together(func() error {
		for _, use := range uses {
			if err := addID(d, use.KeyPos, t.ids.next(use.Script, use.Written)); err != nil {
				t.warn(use.KeyPos, err.Error())
			} else {
				t.tagged++
			}
		}
		return nil
	})
	if err != nil {
		t.tagged = 0
		t.warn(flow.Pos{File: file.Name}, "this file is left as it is: "+err.Error())
	}
	t.edit = d.Edit()
}

// addID gives an id to the text whose key or item is at a position.
func addID(d *edit.Document, pos flow.Pos, id string) error {
	at, _ := d.PathAt(pos)
	text, err := d.Node(at)
	switch {
	case err != nil:
		return err
	case text.Key != nil && (text.Key.Text == "text" || text.Key.Text == "say"): // a say in its short form takes the id beside it
		return d.Insert(at.Parent().KeyAt("id", at.Index()+1), edit.String(id))
	case text.Kind != source.Scalar || text.Anchor != "":
		return errors.New("this line is an anchor or an alias, so it is left as it is; write it as {text: ..., id: ...}")
	}
	return d.Lengthen(at, []string{"text"}, edit.Entry("id", edit.String(id)))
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
