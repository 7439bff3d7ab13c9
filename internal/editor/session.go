package editor

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/source"
)

// ErrChangedOutside is why a change is refused when another program has written its file since it was read.
// The session has then taken the new text in.
var ErrChangedOutside = errors.New("the file has changed outside the editor")

// Session is one project while it is edited.
type Session struct {
	// Project is the text as it is, mistakes and all. Every change replaces it, so a view knows by the pointer whether
	// what it shows is current.
	Project *edit.Project
	Store   Store

	game       compile.Game
	specs      []flow.Spec // the part of the project that is written in Go
	undo, redo []change
}

// A change is one step of undo.
type change struct {
	label  string
	result edit.Result
	made   []string // the files that did not exist before it
}

// Open reads a project. One with mistakes, or without any file, opens too.
func Open(store Store, game compile.Game, specs ...flow.Spec) *Session {
	s := &Session{Store: store, game: game, specs: specs}
	s.Reread()
	return s
}

// Reread takes in what other programs have done to the files.
func (s *Session) Reread() {
	files, _ := script.ReadFiles(s.Store, s.Store.Root()) // the game's reload reports a folder that cannot be read
	s.Project = edit.NewProject(s.Store, files, s.game, s.specs...)
}

// File returns one of the project's files as it was read, or an empty one.
func (s *Session) File(name string) *source.File {
	for _, file := range s.Project.Files {
		if file.Name == name {
			return file.File
		}
	}
	return source.NewFile(name, nil)
}

// Prepare returns what operations on one file would do. It changes nothing.
func (s *Session) Prepare(file string, operations func(*edit.Document) error) (edit.Result, error) {
	if file == "" {
		return edit.Result{}, errors.New("this is written in Go, and the editor changes only script files")
	}
	document := edit.Open(s.File(file))
	if err := operations(document); err != nil {
		return edit.Result{}, err
	}
	return edit.Result{Edits: []edit.Edit{document.Edit()}, Notes: document.Notes()}, nil
}

// UnlessMistaken passes on a result and the error that came with it. If the result would add an error to a file that it
// edits, such as why a wire is wrong, it returns that.
func (s *Session) UnlessMistaken(result edit.Result, err error) (edit.Result, error) {
	return s.unless(result, err, func(flow.Code) bool { return true })
}

// UnlessUnplayable is UnlessMistaken for a sequence that would be a part of itself, or have a value out of range, such as
// an offset after the end of a sub-sequence. A name that is unknown passes, as it may be declared next.
func (s *Session) UnlessUnplayable(result edit.Result, err error) (edit.Result, error) {
	return s.unless(result, err, func(code flow.Code) bool { return code == flow.CodeCycle || code == flow.CodeBadValue })
}

func (s *Session) unless(result edit.Result, err error, counts func(flow.Code) bool) (edit.Result, error) {
	if err != nil {
		return result, err
	}
	_, added := s.Project.ErrorsAfter(result)
	return result, firstMessage(added, counts)
}

// firstMessage returns, as an error, the message of the first problem whose code counts, or nil.
func firstMessage(problems flow.Diagnostics, counts func(flow.Code) bool) error {
	for _, problem := range problems {
		if counts(problem.Code) {
			return errors.New(problem.Message)
		}
	}
	return nil
}

// Apply writes a result to its files, as one step of undo. The label says what it does, as in "Delete the step".
// It may leave mistakes in the project. After an error no file has changed.
func (s *Session) Apply(label string, result edit.Result) error {
	result.Edits = slices.DeleteFunc(slices.Clone(result.Edits), func(e edit.Edit) bool { return len(e.Changes) == 0 })
	if len(result.Edits) == 0 {
		return nil
	}
	c := change{label: label, result: result}
	for _, e := range result.Edits {
		if _, err := fs.Stat(s.Store, e.File.Name); err != nil {
			c.made = append(c.made, e.File.Name)
		}
	}
	if err := s.write(result, nil); err != nil {
		return err
	}
	s.undo, s.redo = append(s.undo, c), nil
	return nil
}

// Undoable returns the label of the change that Undo would take back, or "".
func (s *Session) Undoable() string { return lastLabel(s.undo) }

// Redoable returns the label of the change that Redo would make again, or "".
func (s *Session) Redoable() string { return lastLabel(s.redo) }

func lastLabel(changes []change) string {
	if len(changes) == 0 {
		return ""
	}
	return changes[len(changes)-1].label
}

// Undo takes the last change back.
func (s *Session) Undo() error {
	return s.move(&s.undo, &s.redo, func(c change) error { return s.write(c.result.Inverse(), c.made) })
}

// Redo makes the last change that was undone again.
func (s *Session) Redo() error {
	return s.move(&s.redo, &s.undo, func(c change) error { return s.write(c.result, nil) })
}

// move writes the last change of one list, and passes it to the other. One whose file has changed outside is dropped.
func (s *Session) move(from, to *[]change, write func(change) error) error {
	last := len(*from) - 1
	if last < 0 {
		return nil
	}
	err := write((*from)[last])
	if err == nil {
		*to = append(*to, (*from)[last])
	}
	if err == nil || errors.Is(err, ErrChangedOutside) {
		*from = (*from)[:last]
	}
	return err
}

// write makes all of a result's edits, or none. The files to remove are those that it would leave empty.
func (s *Session) write(result edit.Result, remove []string) error {
	for _, e := range result.Edits {
		current, err := fs.ReadFile(s.Store, e.File.Name)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if !bytes.Equal(current, e.File.Encode(e.File.Text)) {
			s.Reread()
			return fmt.Errorf("%s: %w", e.File.Name, ErrChangedOutside)
		}
	}
	for i, e := range result.Edits {
		if err := s.Store.Write(e.File.Name, e.Bytes()); err != nil {
			for _, written := range result.Edits[:i] {
				err = errors.Join(err, s.Store.Write(written.File.Name, written.File.Encode(written.File.Text)))
			}
			return err
		}
	}
	if len(remove) == 0 {
		s.Project = s.Project.After(result)
		return nil
	}
	for _, name := range remove {
		_ = s.Store.Remove(name) // an empty file that stays does no harm
	}
	s.Reread()
	return nil
}

// SameAs reports whether the script files at root have the text that the session has, whatever they are called.
func (s *Session) SameAs(fsys fs.FS, root string) bool {
	files, _ := script.ReadFiles(fsys, root)
	return slices.EqualFunc(files, s.Project.Files, func(a, b *script.File) bool { return a.Text == b.Text })
}
