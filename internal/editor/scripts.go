package editor

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/locale"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/source"
	"github.com/stagecraft/stagecraft/internal/symbol"
	"github.com/stagecraft/stagecraft/internal/yarn"
)

// ScriptKind is a kind of script that the editor can create.
type ScriptKind struct {
	Name, Doc string
	Example   string // of a name
	section   string // "" for a Yarn node
	first     string // as YAML, which keeps its lines even beside sections that are written on one
}

// ScriptKinds are all the kinds. Each starts as a small script without mistakes.
var ScriptKinds = []ScriptKind{
	{"Tree", "Steps that run from the top down: a lever, a trap, a small scene.", "Lever", "trees", "do: []"},
	{"Machine", "States, and events that move between them: a guard, a door, a quest.", "Guard", "machines", "states:\n  Idle: {}"},
	{"Graph", "Nodes and wires, for many independent reactions to events.", "Alarms", "graphs", "nodes:\n  used:\n    on: Interact"},
	{"Sequence", "A timeline with tracks: a cutscene.", "Arrival", "sequences", "length: 3s"},
	{"Yarn node", "A conversation, in a .yarn file.", "Greeting", "", ""},
}

// Extension returns how the name of a new file for this kind ends.
func (k ScriptKind) Extension() string {
	if k.section == "" {
		return ".yarn"
	}
	return ".yaml"
}

func (k ScriptKind) fits(file string) bool {
	return script.IsYarn(file) == (k.section == "") && !locale.IsCatalog(file)
}

// ScriptName returns the name by which the index knows a script.
func ScriptName(name string) symbol.Name { return symbol.Name{Kind: symbol.Script, Text: name} }

// FilesFor returns the project's files that can hold a kind of script.
func (s *Session) FilesFor(kind ScriptKind) (files []string) {
	for _, file := range s.Project.Files {
		if kind.fits(file.Name) {
			files = append(files, file.Name)
		}
	}
	return files
}

// LikeliestFile returns where a new script goes unless the user says otherwise: in the file of the script that shows if
// that has others of its kind, or if no file has, and else in the first that does.
func (s *Session) LikeliestFile(kind ScriptKind, shown string) string {
	beside, others := s.FileBeside(shown), s.Declarations(&Section{Key: kind.section})
	if len(others) == 0 || slices.ContainsFunc(others, func(d Declaration) bool { return d.File == beside }) {
		return beside
	}
	return others[0].File
}

// IsFolder reports whether the project can have new files, which one that is a single file cannot.
func (s *Session) IsFolder() bool {
	info, err := fs.Stat(s.Store, s.Store.Root())
	return err != nil || info.IsDir()
}

// ShortName returns a file's name without the project's folder.
func (s *Session) ShortName(file string) string {
	if file == s.Store.Root() {
		return path.Base(file)
	}
	return strings.TrimPrefix(file, s.Store.Root()+"/")
}

// NewScript adds a script to a file, which may be a new one.
func (s *Session) NewScript(kind ScriptKind, file, name string) (edit.Result, error) {
	switch {
	case !kind.fits(file):
		return edit.Result{}, fmt.Errorf("this kind of script goes in a %s file", kind.Extension())
	case kind.section == "":
		if err := s.checkUnused(name); err != nil {
			return edit.Result{}, err
		}
		return s.Project.AddYarnNode(file, name)
	}
	first, _ := edit.Parse(kind.first) // each is valid
	return s.Project.Declare(file, kind.section, name, first)
}

// CheckScriptName returns the reason why a new script of a kind cannot have a name, or nil.
func (s *Session) CheckScriptName(kind ScriptKind, name string) error {
	if err := s.checkUnused(name); err != nil {
		return err
	}
	_, err := s.NewScript(kind, "new"+kind.Extension(), name)
	return withoutPosition(err, "new"+kind.Extension())
}

// withoutPosition takes a position in a file off the start of an error.
func withoutPosition(err error, file string) error {
	if err == nil || !strings.HasPrefix(err.Error(), file+":") {
		return err
	}
	_, message, _ := strings.Cut(err.Error(), ": ")
	return errors.New(message)
}

func (s *Session) checkUnused(name string) error {
	if strings.TrimSpace(name) == "" {
		return errors.New("type a name")
	}
	if len(s.Project.Index.Of(ScriptName(name), symbol.Define)) > 0 {
		return fmt.Errorf("there is already a script called %s", name)
	}
	return nil
}

// definition returns where a script file declares a name.
func (s *Session) definition(name symbol.Name) (*index.Use, error) {
	for _, use := range s.Project.Index.Of(name, symbol.Define) {
		if use.Span.End > use.Span.Start {
			return use, nil
		}
	}
	return nil, fmt.Errorf("no script file declares the %s %s", name.Kind, name.Text)
}

// DuplicateScript adds a copy of a script to its file, under another name and without the ids of its steps and lines.
func (s *Session) DuplicateScript(name, to string) (edit.Result, error) {
	defined, err := s.definition(ScriptName(name))
	if err != nil {
		return edit.Result{}, err
	}
	if err := s.checkUnused(to); err != nil {
		return edit.Result{}, err
	}
	if script.IsYarn(defined.Pos.File) {
		return s.duplicateYarnNode(s.File(defined.Pos.File), name, to)
	}
	d := edit.Open(s.File(defined.Pos.File))
	at, _ := d.PathAt(defined.Pos)
	_ = d.Delete(at.Key("was"))                             // former names, if it has any, stay the original's; this document is only copied from
	project, _ := script.Assemble(s.Store, s.Project.Files) // a half-finished script can be copied too
	if err := deleteTakenIDs(d, at, project, project); err != nil {
		return edit.Result{}, err
	}
	copied, err := d.Copy(at)
	if err != nil {
		return edit.Result{}, err
	}
	section, err := d.Node(at.Parent())
	if err != nil {
		return edit.Result{}, err
	}
	return s.Project.Declare(defined.Pos.File, section.Key.Text, to, copied)
}

// uniqueInYarn matches what only one node may have: a line's id, a declaration and former names.
var uniqueInYarn = regexp.MustCompile(`(?ms)[ \t]*#line:\S+|^[ \t]*<<declare\b[^\n]*\n|^[ \t]*<<enum\b.*?<<endenum>>[^\n]*\n|^was:[^\n]*\n`)

func (s *Session) duplicateYarnNode(file *source.File, name, to string) (edit.Result, error) {
	added, err := s.Project.AddYarnNode(file.Name, to)
	if err != nil {
		return edit.Result{}, err
	}
	nodes := yarn.Parse(file.Name, file.Encode(file.Text)).Nodes
	at := slices.IndexFunc(nodes, func(node *yarn.Node) bool { return node.Title.Text == name })
	if at < 0 {
		return edit.Result{}, fmt.Errorf("%s has no node called %s", file.Name, name)
	}
	node, titleLine := nodes[at], int(nodes[at].Title.Start.Line)
	start, title, end := file.Line(int(node.Start.Line)).Start, file.Line(titleLine), file.Line(int(node.End.Line)).End
	text := file.Text[start:title.Start] + "title: " + to + file.Text[title.End:end]

	// The copy takes the place of the empty node, which has the right blank lines around it.
	inserted := &added.Edits[0].Changes[0].Text
	before, _, _ := strings.Cut(*inserted, "title:")
	_, after, _ := strings.Cut(*inserted, "===")
	*inserted = before + uniqueInYarn.ReplaceAllString(text, "") + after
	return added, nil
}

// DeleteScript deletes a script, and takes it off the entities and the lists that start it. Its notes tell where else
// it is still used.
func (s *Session) DeleteScript(name string) (edit.Result, error) {
	detached, err := Detach(s.Attachments(name)...)
	if err != nil {
		return edit.Result{}, err
	}
	deleted, err := s.Project.After(detached).Delete(ScriptName(name))
	return detached.Then(deleted), err
}

// FileCalled is the reverse of ShortName.
func (s *Session) FileCalled(short string) string { return path.Join(s.Store.Root(), short) }
