package edit_test

import (
	"bytes"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/source"
)

var rounds = flag.Int("rounds", 5, "how many random edits to make to each script file")

// scriptFiles returns the repository's script files with some extensions.
func scriptFiles(t *testing.T, extensions ...string) (files []*source.File) {
	root := os.DirFS("../..")
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case script.IsScript(name) && slices.ContainsFunc(extensions, func(ext string) bool { return strings.HasSuffix(name, ext) }):
			files = append(files, script.OpenText(root, name))
		}
		return nil
	})
	if err != nil || len(files) == 0 {
		t.Fatal(len(files), err)
	}
	return files
}

var indentation = regexp.MustCompile(`(?m)^(  )+`)

// savedAs has the ways in which an editor may save a text.
var savedAs = []struct {
	name   string
	encode func(text string) []byte
}{
	{"CRLF and a byte order mark", func(text string) []byte { return []byte("\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")) }},
	{"tabs", func(text string) []byte {
		return []byte(indentation.ReplaceAllStringFunc(text, func(spaces string) string { return strings.Repeat("\t", len(spaces)/2) }))
	}},
	{"UTF-16", func(text string) []byte {
		data, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(text))
		return data
	}},
}

// awkwardTexts mean something to YAML, to ${...}, to markup or to Yarn.
var awkwardTexts = []string{
	"plain words", "007", "true", "null", "2s", "a: b", "Room #3", "it's", `"so" it's \n`, "[E] to {go}, now?", "- dash", "*star", "!no", "&",
	"${gold} $${x}", "Émile 😀", "two\nlines", " padded ", "---", "<<", "a\tb", "[b]x[/b] \\[", "http://x <<if>>", "-> 12:30", "=== |", "%",
}

func pick[T any](r *rand.Rand, list []T) T { return list[r.IntN(len(list))] }

func randomValue(r *rand.Rand, depth int) *model {
	m := &model{kind: source.Scalar, text: pick(r, awkwardTexts)}
	if depth > 0 && r.IntN(3) > 0 {
		m = &model{kind: pick(r, []source.Kind{source.List, source.Mapping, source.Mapping})}
		for i := range 1 + r.IntN(2) {
			child := randomValue(r, depth-1)
			child.key = []string{"do", "a, b: #c"}[i]
			m.insert(i, child)
		}
	}
	return m
}

// A trial is one random edit. Making it has changed the model.
type trial struct {
	name    string
	do      func(d *edit.Document) error
	touches []source.Span
	// deletes is set if comments may go, and repeats if they may be doubled.
	deletes, repeats bool
}

// randomTrial returns nil if the value that it has picked does not suit the edit.
func randomTrial(r *rand.Rand, root *model, file *source.File) *trial {
	values := slices.DeleteFunc(root.all(), func(m *model) bool { return m.parent == nil || m.parent.parent == nil || m.key == "<<" })
	m, other, fresh := pick(r, values), pick(r, values), randomValue(r, 2)
	at, value, inList := m.path(), fresh.value(), m.parent.kind == source.List
	t := &trial{touches: []source.Span{m.surroundings(file)}}
	named := func(name string, do func(d *edit.Document) error) *trial {
		t.name, t.do = fmt.Sprintf("%s %v", name, at), do
		return t
	}
	// slot returns a random place to add to: in a list, in a mapping, or beside a value that then becomes a list.
	slot := func(near *model) (to edit.Path, add func(*model)) {
		if near.kind == source.Mapping && r.IntN(3) > 0 {
			index := r.IntN(len(near.children) + 1)
			return near.path().KeyAt("new key", index), func(m *model) { m.key = "new key"; near.insert(index, m) }
		}
		count := len(near.children)
		if near.kind != source.List && !near.isEmpty() {
			count = 1
		}
		index := r.IntN(count + 1)
		return near.path().Item(index), func(m *model) { near.asList().insert(index, m) }
	}
	switch kind := r.IntN(8); {
	case other.kind == source.Alias:
	case kind == 0:
		fresh.anchor, t.deletes = m.anchor, true
		m.replaceBy(fresh)
		return named("set", func(d *edit.Document) error { return d.Set(at, value) })
	case kind == 1 && m.kind == source.Scalar && m.text != "":
		words := strings.Split(m.text, " ")
		words[r.IntN(len(words))] = pick(r, awkwardTexts)
		m.text = strings.Join(words, " ")
		return named("reword", func(d *edit.Document) error { return d.Set(at, edit.String(m.text)) })
	case kind == 2 && len(m.parent.children)+len(m.parent.parent.children) > 2 && (len(m.parent.children) > 1 || m.parent.parent != root):
		t.deletes = true
		m.remove()
		return named("delete", func(d *edit.Document) error { return d.Delete(at) })
	case kind == 3:
		t.touches = []source.Span{other.surroundings(file)}
		to, add := slot(other)
		add(fresh)
		at = to
		return named("insert", func(d *edit.Document) error { return d.Insert(to, value) })
	case kind == 4:
		t.touches, t.repeats = []source.Span{other.surroundings(file)}, true
		to, add := slot(other)
		add(m.clone())
		return named("copy to "+to.String()+" from", func(d *edit.Document) error {
			copied, err := d.Copy(at)
			if err != nil {
				return err
			}
			return d.Insert(to, copied)
		})
	case kind == 5 && !other.isWithin(m) && (len(m.parent.children) > 1 || m.parent.parent != root):
		if r.IntN(2) == 0 && m.parent.parent != root {
			other = m.parent
		}
		t.touches = append(t.touches, other.surroundings(file))
		to, add := slot(other)
		add(m.clone())
		m.remove()
		return named("move to "+to.String()+" from", func(d *edit.Document) error { return d.Move(at, to) })
	case kind == 6:
		wrapper, steps, count := &model{kind: source.Mapping}, m, 1
		if inList {
			count = 1 + r.IntN(len(m.parent.children)-m.index())
			t.touches[0].End = m.parent.children[m.index()+count-1].surroundings(file).End
			run := slices.Clone(m.parent.children[m.index():][:count])
			for _, step := range run[1:] {
				step.remove()
			}
			m.replaceBy(wrapper)
			steps = &model{kind: source.List}
			steps.insert(0, run...)
		} else {
			m.replaceBy(wrapper)
		}
		steps.key = "do"
		wrapper.insert(0, &model{kind: source.Scalar, key: "repeat", text: "3"}, steps)
		return named("wrap", func(d *edit.Document) error {
			return d.Wrap(at, count, edit.Map(edit.Entry("repeat", edit.Number(3))), "do")
		})
	case kind == 7 && m.kind == source.Mapping && len(m.children) > 0:
		inner := pick(r, m.children)
		key := inner.key
		steps := inner.asList()
		switch {
		case inList && len(steps.children) == 0:
			return nil
		case inList:
			m.parent.insert(m.index(), steps.children...)
			m.remove()
		case len(steps.children) == 1:
			m.replaceBy(steps.children[0])
		default:
			steps.anchor = ""
			m.replaceBy(steps)
		}
		return named("unwrap "+key+" of", func(d *edit.Document) error { return d.Unwrap(at, key) })
	}
	return nil
}

// commentsOf returns a file's comments, sorted. They are what is left of a # once the scalars are blanked out.
func commentsOf(file *source.File) []string {
	text := []byte(file.Text)
	for _, m := range modelOf(source.ParseYAML(file).Documents).all() {
		for _, n := range []*source.Node{m.syntax, m.syntax.Key} {
			if n != nil && n.Kind == source.Scalar {
				for _, s := range file.Characters(n) {
					copy(text[s.Start:s.End], "            ")
				}
			}
		}
	}
	return slices.Sorted(slices.Values(regexp.MustCompile(`#.*`).FindAllString(string(text), -1)))
}

func without(list, others []string) []string {
	list = slices.Clone(list)
	for _, other := range others {
		if i := slices.Index(list, other); i >= 0 {
			list = slices.Delete(list, i, i+1)
		}
	}
	return list
}

var onlyComments = regexp.MustCompile(`^([ \t]*#.*\n)+[ \t]*$`)

// After a random edit a file has the intended values, and nothing away from the edit has changed. Saved in another way,
// it gets the very same edit. Undoing gives the original bytes.
func TestRandomEdits(t *testing.T) {
	for _, file := range scriptFiles(t, ".yaml", ".json") {
		if len(script.ReadFile(file.Name, []byte(file.Text)).Problems) == 0 {
			t.Run(path.Base(file.Name), func(t *testing.T) { editAtRandom(t, file) })
		}
	}
}

func editAtRandom(t *testing.T, file *source.File) {
	documents, comments, count, made := source.ParseYAML(file).Documents, commentsOf(file), *rounds, 0
	if strings.HasPrefix(file.Name, "internal/edit/") {
		count *= 30
	}
	for round := range count {
		r := rand.New(rand.NewPCG(uint64(round), uint64(len(file.Text))))
		want := modelOf(documents)
		trial := randomTrial(r, want, file)
		for ; trial == nil; trial = randomTrial(r, want, file) {
			want = modelOf(documents)
		}
		d := edit.Open(file)
		err := trial.do(d)
		switch {
		case err == nil:
			made++
			if problem := checkTrial(trial, d.Edit(), want, comments, round); problem != "" {
				t.Errorf("round %d: %s: %s\n%s", round, trial.name, problem, changedLines(d.Edit()))
			}
		case !strings.Contains(err.Error(), "anchor") || len(d.Edit().Changes) > 0:
			t.Errorf("round %d: %s: %v", round, trial.name, err)
		}
	}
	if made*2 < count {
		t.Errorf("only %d of %d edits were made", made, count)
	}
}

func checkTrial(trial *trial, e edit.Edit, want *model, comments []string, round int) string {
	file, result := e.File, e.Result()
	parsed := source.ParseYAML(result)
	if got := modelOf(parsed.Documents).String(); got != want.String() || len(parsed.Problems) > 0 {
		return fmt.Sprintf("%v (-want +got)\n%s", parsed.Problems, cmp.Diff(want.String(), got))
	}
	for _, c := range e.Changes {
		isNear := func(s source.Span) bool { return s.Start <= c.Start && c.Start <= s.End }
		endsNear := func(s source.Span) bool { return s.Start <= c.End && c.End <= s.End }
		isWithin := slices.ContainsFunc(trial.touches, isNear) && slices.ContainsFunc(trial.touches, endsNear)
		if !isWithin && !onlyComments.MatchString(c.Text) && !isAtEnd(file, c) {
			return fmt.Sprintf("the change %+v is outside %v", c, trial.touches)
		}
	}
	now := commentsOf(result)
	if lost, gained := without(comments, now), without(now, comments); len(lost) > 0 && !trial.deletes || len(gained) > 0 && !trial.repeats {
		return fmt.Sprintf("it loses the comments %q, and gains %q", lost, gained)
	}
	if undone := e.Inverse().Text(); undone != file.Text {
		return "undoing it leaves\n" + cmp.Diff(file.Text, undone)
	}
	way := savedAs[round%len(savedAs)]
	data := way.encode(file.Text)
	d := edit.Open(source.NewFile(file.Name, data))
	if way.name == "tabs" && !source.IndentedWithTabs(d.Edit().File) {
		return ""
	}
	if err := trial.do(d); err != nil || !bytes.Equal(d.Edit().Bytes(), way.encode(result.Text)) {
		return fmt.Sprintf("with %s it differs: %v\n%s", way.name, err, changedLines(d.Edit()))
	}
	if !bytes.Equal(d.Edit().Inverse().Bytes(), data) {
		return "with " + way.name + " it cannot be undone"
	}
	return ""
}

// isAtEnd reports whether a change is to a block of text that ends its file, whose value depends on what follows it.
func isAtEnd(file *source.File, c edit.Change) bool {
	return !strings.HasSuffix(file.Text, "\n") && file.Pos(c.Start).Line >= file.LineCount()-1
}

func changedLines(e edit.Edit) (text string) {
	inverse := e.Inverse()
	lines := func(f *source.File, c edit.Change) string {
		return f.Text[f.Line(f.Pos(c.Start).Line-1).Start:f.Line(f.Pos(c.End).Line+1).End]
	}
	for i, c := range e.Changes {
		text += fmt.Sprintf("<<<<\n%s\n====\n%s\n>>>>\n", lines(e.File, c), lines(inverse.File, inverse.Changes[i]))
	}
	return text
}
