package yarn

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/source"
)

// Point is a place in a file. Lines and columns count from 1, and columns count characters.
// Offset counts the bytes of File.Text.
type Point struct{ Line, Column, Offset int32 }

// Span is a part of a file. End is just past its last character.
type Span struct{ Start, End Point }

// Extent returns the span, so that whatever embeds one can be asked for it.
func (s Span) Extent() Span { return s }

// Word is a name or a tag, without the $ or # before it. Its span includes that sign.
type Word struct {
	Span
	Text string
}

// File is one parsed file.
type File struct {
	*source.File
	Tags     []Word // those before the first node
	Nodes    []*Node
	Problems flow.Diagnostics
}

// Pos returns a point of the file as diagnostics give it.
func (f *File) Pos(at Point) flow.Pos {
	return flow.Pos{File: f.Name, Line: int(at.Line), Column: int(at.Column)}
}

// Node is a title, other headers and a body.
type Node struct {
	Span
	Title   Word // empty if it is missing or is no name
	Headers []Header
	When    []Condition // one for each when header; `always` has neither Once nor If
	Body    []Statement
}

// Header is a line `key: value` above a node's body.
type Header struct{ Key, Value Word }

// Header returns the value of the node's first header with that key, or the zero Word.
func (n *Node) Header(key string) Word {
	for _, header := range n.Headers {
		if header.Key.Text == key {
			return header.Value
		}
	}
	return Word{}
}

// Condition is `if x`, `once` or `once if x`. The zero Condition always holds.
type Condition struct {
	Span
	Once bool
	If   *Expr
}

// Statement is a *Line, *Options, *Group, *If, *Once, *Set, *Declare, *Enum, *Jump, *Return, *Call or *Command.
type Statement interface{ Extent() Span }

// Part is a piece of a line or a command: literal text, or an {expression}.
type Part struct {
	Span
	Text string // as written, with its backslashes
	Expr *Expr
}

// Line is a line of dialogue, or the words of an option. Its span ends with its last tag, before any comment.
type Line struct {
	Span
	Parts     []Part
	Condition Condition
	Tags      []Word
	Comment   string // what follows // on the line
}

// Item is an option or a member of a line group, with the statements that are indented below it.
type Item struct {
	Line *Line
	Body []Statement
}

// Options is a run of lines that start with ->.
type Options struct {
	Span
	Items []Item
}

// Group is a run of lines that start with =>.
type Group Options

// If is all from <<if>> to <<endif>>.
type If struct {
	Span
	Clauses []Clause
}

// Clause is an <<if>>, an <<elseif>> or, without a condition, an <<else>>. Its span is that command's.
type Clause struct {
	Span
	If   *Expr
	Body []Statement
}

// Once is all from <<once>> to <<endonce>>.
type Once struct {
	Span
	If         *Expr // may be nil
	Body, Else []Statement
}

// Set is <<set $x = value>>.
type Set struct {
	Span
	Variable Word
	Operator string // "" for a plain assignment, or the "+" of += and so on
	Value    *Expr
}

// Declare is <<declare $x = value as Type>>.
type Declare struct {
	Span
	Variable Word
	Value    *Expr
	Type     Word   // may be empty
	Doc      string // the /// comments above or beside it
}

// Enum is all from <<enum>> to <<endenum>>.
type Enum struct {
	Span
	Name  Word
	Cases []Case
}

// Case is <<case Name = value>>.
type Case struct {
	Span
	Name  Word
	Value *Expr // may be nil
}

// Jump is <<jump>> or <<detour>>, to a title or to what an expression gives.
type Jump struct {
	Span
	Detour   bool
	Title    Word
	Computed *Expr
}

// Return is <<return>> or <<stop>>.
type Return struct {
	Span
	Stop bool
}

// Call is <<call function(arguments)>>.
type Call struct {
	Span
	Function *Expr
}

// Command is any other <<command>>.
type Command struct {
	Span
	Parts []Part
	Tags  []Word
}

// Walk calls visit for each statement at any depth, in the order written. An item's line counts as a statement.
func Walk(body []Statement, visit func(Statement)) {
	items := func(list []Item) {
		for _, item := range list {
			visit(item.Line)
			Walk(item.Body, visit)
		}
	}
	for _, statement := range body {
		visit(statement)
		switch s := statement.(type) {
		case *Options:
			items(s.Items)
		case *Group:
			items(s.Items)
		case *If:
			for _, clause := range s.Clauses {
				Walk(clause.Body, visit)
			}
		case *Once:
			Walk(s.Body, visit)
			Walk(s.Else, visit)
		}
	}
}
