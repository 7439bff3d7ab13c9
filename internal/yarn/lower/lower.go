// Package lower checks the names and types of a project's Yarn files, and turns them into specs like those of YAML:
// trees, steps, variables and expressions. So there is no interpreter of Yarn.
//
// The compiler calls [New], declares the [Lowering.Enums] with YAML's, declares YAML's variables, events, actions and
// functions, and then calls [Lowering.Lower]. Inference (infer.go) gives each variable and expression a type, and the
// other files write the specs. A mistake is reported once and passed over, so one run finds them all.
package lower

import (
	"fmt"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/yarn"
)

// Specs is what Yarn adds to a project, other than enums.
type Specs struct {
	Variables []flow.Variable
	Formulas  []expr.Formula // smart variables
	Mappings  []expr.Mapping // from the cases of enums to their raw values
	Trees     []flow.Tree
	Nodes     map[string]NodeInfo // by the name of each tree
}

// NodeInfo is what a node has that a tree's spec cannot hold.
type NodeInfo struct {
	Headers map[string]string
	Counted bool // whether its visits are
}

// Lowering holds what is known about the Yarn files of one project.
type Lowering struct {
	env     *expr.Env
	files   []*yarn.File
	file    *yarn.File        // the one at hand
	headers map[string]string // of the node at hand

	// What the project declares.
	enums     map[string]*enum
	ownEnums  []*enum            // those of Yarn
	owners    map[string][]*enum // by the name of a case
	variables core.Table[*variable]
	scripts   map[string]bool // the names of all scripts and nodes
	lines     map[string]taggedLine

	// The state of inference.
	types                    map[*yarn.Expr]*typ
	members, arguments, sums []pending
	unreachable              bool

	linesWithErrors map[flow.Pos]bool // the lines that have an error, with no column
}

// New reports the files' syntax errors to env, and takes in their enums beside the project's.
func New(env *expr.Env, files []*yarn.File, enums []flow.Enum) *Lowering {
	l := &Lowering{
		env: env, files: files, enums: map[string]*enum{}, owners: map[string][]*enum{}, scripts: map[string]bool{},
		lines: map[string]taggedLine{}, types: map[*yarn.Expr]*typ{}, linesWithErrors: map[flow.Pos]bool{},
	}
	for _, file := range files {
		for _, problem := range file.Problems {
			l.report(problem)
		}
	}
	for _, e := range enums {
		if len(e.Members) > 0 && l.enums[e.Name] == nil {
			l.addEnum(&enum{name: e.Name, cases: e.Members, raw: text, inYAML: true, source: e.Source})
		}
	}
	l.eachStatement(func(statement yarn.Statement) {
		if s, isEnum := statement.(*yarn.Enum); isEnum && s.Name.Text != "" {
			l.declareEnum(s)
		}
	})
	return l
}

// Enums returns the enums that only Yarn declares.
func (l *Lowering) Enums() []flow.Enum {
	var specs []flow.Enum
	for _, e := range l.ownEnums {
		if !e.inYAML {
			specs = append(specs, flow.Enum{Name: e.name, Members: e.cases, Source: e.source})
		}
	}
	return specs
}

// Lower returns the rest of the specs. It takes the names of the project's other scripts.
func (l *Lowering) Lower(scripts []string) *Specs {
	for _, name := range scripts {
		l.scripts[name] = true
	}
	l.eachNode(func(node *yarn.Node) { l.scripts[node.Title.Text] = true })
	l.declareVariables()
	l.infer()
	l.checkLineIDs()

	out := &Specs{Nodes: map[string]NodeInfo{}}
	for _, e := range l.ownEnums {
		if !e.plain() {
			rawType := (&typ{kind: e.raw}).declaration().Value.Type()
			out.Mappings = append(out.Mappings, expr.Mapping{Name: e.rawFunction(), Type: rawType, Values: e.values, Pos: e.source.Head()})
		}
	}
	l.lowerVariables(out)
	l.lowerNodes(out)
	return out
}

// Explains reports whether a diagnostic of the compiler's is about a line for which an error has been reported here.
// It would only say the same again, in the words of YAML.
func (l *Lowering) Explains(d flow.Diagnostic) bool { return l.linesWithErrors[lineOf(d.Pos)] }

func lineOf(pos flow.Pos) flow.Pos { return flow.Pos{File: pos.File, Line: pos.Line} }

func (l *Lowering) eachNode(visit func(*yarn.Node)) {
	for _, file := range l.files {
		l.file = file
		for _, node := range file.Nodes {
			visit(node)
		}
	}
}

func (l *Lowering) eachStatement(visit func(yarn.Statement)) {
	l.eachNode(func(node *yarn.Node) { yarn.Walk(node.Body, visit) })
}

func (l *Lowering) report(d flow.Diagnostic) {
	if d.Severity == flow.Error {
		l.linesWithErrors[lineOf(d.Pos)] = true
	}
	l.env.Report(d)
}

func (l *Lowering) errorf(code flow.Code, at yarn.Point, format string, args ...any) {
	l.report(flow.Diagnostic{Severity: flow.Error, Code: code, Pos: l.file.Pos(at), Message: fmt.Sprintf(format, args...)})
}

func (l *Lowering) warnf(code flow.Code, at yarn.Point, format string, args ...any) {
	l.report(flow.Diagnostic{Severity: flow.Warning, Code: code, Pos: l.file.Pos(at), Message: fmt.Sprintf(format, args...)})
}

func (l *Lowering) duplicate(what string, at yarn.Point, first flow.Pos) {
	if first.Line == 0 {
		l.errorf(flow.CodeDuplicateName, at, "there is already %s", what)
	} else {
		l.errorf(flow.CodeDuplicateName, at, "there is already %s; the first is at %s", what, first)
	}
}

// written returns an expression as its file has it, for a message.
func (l *Lowering) written(x *yarn.Expr) string {
	return fmt.Sprintf("%.60s", l.file.Text[x.Start.Offset:x.End.Offset])
}

// source returns the position of a spec. Its fields are not spelled as the file has them, and marking it as a list
// keeps the compiler from counting columns within them.
func (l *Lowering) source(span yarn.Span) *flow.Source {
	pos := l.file.Pos(span.Start)
	return &flow.Source{KeyPos: pos, Pos: pos, List: true}
}

func (l *Lowering) meta(span yarn.Span) flow.Meta { return flow.Meta{Source: l.source(span)} }

// count returns "1 value" or "2 values".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
