package source

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
)

// The library stops at the first syntax error. To go on, the parser tries a few repairs of the lines that may be at
// fault, keeps the one with which the library gets furthest, and starts again.

const (
	// retryBudget is how many bytes may be parsed again, beyond a few times the file. Past that, the rest is left out.
	retryBudget = 8 << 20
	// clearLines is how far past an error the library must get for a repair to be kept without trying the others.
	clearLines = 3
	// maxUnclosed is how many lines with an open quote or bracket are tried for one error.
	maxUnclosed = 5
)

type parser struct {
	file    *File
	clean   *patched      // the text without repairs
	repairs map[int]patch // by line number
	spent   int           // bytes parsed again
	tree    Tree
}

// A repair patches some lines, by their numbers.
type repair map[int]patch

// recover reports each failure of an attempt and of those that follow it, and returns the last attempt.
func (p *parser) recover(current attempt) attempt {
	for current.failure != nil {
		line := current.failure.Mark.Line
		if line == 0 || current.tooDeep() { // no line is at fault: the encoding is, or the whole file
			p.report(current)
			p.tree.Lost = true
			return current
		}
		fix, next := p.dropForeignComment(current)
		if fix == nil {
			fix, next = p.closeOpenLine(current)
		}
		if fix == nil {
			fix, next = p.bestRepair(current)
			p.reportRepaired(current, fix)
		}
		if fix == nil {
			return p.leaveOutFrom(line)
		}
		for _, number := range slices.Sorted(maps.Keys(fix)) {
			p.markBroken(p.clean.Line(number))
		}
		p.repairs = p.with(fix)
		current = next
	}
	return current
}

func (p *parser) markBroken(s Span) {
	p.tree.Broken = append(p.tree.Broken, Span{p.clean.original(s.Start), p.clean.original(s.End)})
}

// with returns the repairs so far, and one more.
func (p *parser) with(fix repair) repair {
	all := repair{}
	maps.Copy(all, p.repairs)
	maps.Copy(all, fix)
	return all
}

func (p *parser) try(repairs repair) attempt {
	result := load(applyPatches(p.clean.Text, slices.Collect(maps.Values(repairs)), p.clean))
	parsed := len(result.text.Text)
	if result.failure != nil {
		parsed = result.text.Line(result.failure.Mark.Line).End
	}
	p.spent += parsed + len(result.text.Text)/16 // patching is that much quicker than parsing
	return result
}

func (p *parser) overBudget() bool { return p.spent > retryBudget+4*len(p.clean.Text) }

var slashComment = regexp.MustCompile(`^\s*/[/*]`)

// dropForeignComment looks above a failure for a comment in the manner of C, which YAML reads as the start of a text.
// If leaving it out gets past the failure, it reports that line and returns the repair.
func (p *parser) dropForeignComment(failed attempt) (repair, attempt) {
	at := failed.failure.Mark.Line
	for line := at; line >= max(at-clearLines, 1) && !p.overBudget(); line-- {
		if _, repaired := p.repairs[line]; repaired || !slashComment.MatchString(p.lineText(line)) {
			continue
		}
		fix := repair{line: {Span: p.clean.Line(line)}}
		if next := p.try(p.with(fix)); next.failure == nil || next.failure.Mark.Line > at {
			p.errorAt(flow.CodeSyntax, p.clean.original(p.clean.Line(line).Start+indentation(p.lineText(line))), "a comment starts with #")
			return fix, next
		}
	}
	return nil, attempt{}
}

// closeOpenLine looks above a failure for a line that leaves a quote or a bracket open, which the library may notice
// only much later. If closing it changes the failure, it reports that line and returns the repair.
func (p *parser) closeOpenLine(failed attempt) (repair, attempt) {
	tried, mark := 0, failed.failure.Mark
	for line := 1; line <= min(mark.Line, p.clean.LineCount()) && tried < maxUnclosed && !p.overBudget(); line++ {
		open := scanLine(p.lineText(line))
		if _, repaired := p.repairs[line]; repaired || open.closers == "" {
			continue
		}
		// A value that is meant to go on does so in a line that is indented further, or that closes it.
		below := p.nextContent(line)
		if text := p.lineText(below); below > line && (indentation(text) > indentation(p.lineText(line)) || closingLine.MatchString(text)) {
			continue
		}
		tried++
		span := p.clean.Line(line)
		fix := repair{line: {Span{span.Start + open.end, span.End}, open.closers}}
		next := p.try(p.with(fix))
		if next.failure == nil || next.failure.Mark.Line > below && next.failure.Mark.Line != mark.Line {
			p.reportUnclosed(failed, line, open)
			return fix, next
		}
	}
	return nil, attempt{}
}

var closingLine = regexp.MustCompile(`^\s*[}\]]`)

func (p *parser) reportUnclosed(failed attempt, line int, open openLine) {
	at := p.clean.original(p.clean.Line(line).Start + open.last)
	switch {
	case failed.failure.Mark.Line == line:
		p.report(failed)
	case open.inQuote:
		p.errorAt(flow.CodeSyntax, at, "this quote is still open at the end of its line; close the quote")
	default:
		p.errorAt(flow.CodeSyntax, at, "this bracket is still open at the end of its line; "+bracketHint)
	}
}

// reportRepaired reports a failure where the library noticed it, unless the repair shows that the cause is elsewhere.
func (p *parser) reportRepaired(failed attempt, fix repair) {
	for line, each := range fix {
		if each.with == ":" && line < failed.failure.Mark.Line && !strings.Contains(p.lineText(line), ":") {
			p.errorAt(flow.CodeSyntax, p.clean.original(p.clean.Line(line).Start+indentation(p.lineText(line))), "this line has no colon; "+colonHint)
			return
		}
	}
	if !p.lostAnchor(failed) {
		p.report(failed)
	}
}

// bestRepair returns the repair that gets furthest past a failure, or nil if none does.
func (p *parser) bestRepair(failed attempt) (best repair, result attempt) {
	line := failed.failure.Mark.Line
	furthest := line
	for _, fix := range p.candidates(failed) {
		if p.overBudget() {
			break
		}
		next := p.try(p.with(fix))
		if next.failure == nil || next.failure.Mark.Line > line+clearLines {
			return fix, next
		}
		if next.failure.Mark.Line > furthest {
			best, result, furthest = fix, next, next.failure.Mark.Line
		}
	}
	return best, result
}

// leaveOutFrom gives up on the rest of the file, and keeps the lines above if they can be read by themselves.
func (p *parser) leaveOutFrom(line int) attempt {
	rest := Span{p.clean.Line(line).Start, len(p.clean.Text)}
	above := p.with(nil)
	maps.DeleteFunc(above, func(number int, _ patch) bool { return number >= line })
	above[line] = patch{Span: rest}
	result := p.try(above)
	if result.failure != nil {
		rest.Start = 0
	}
	p.markBroken(rest)
	return result
}

var aliasName = regexp.MustCompile(`^\*[\w-]+`)

// lostAnchor reports whether a failure is only that of an alias whose anchor stood on a broken line.
func (p *parser) lostAnchor(failed attempt) bool {
	mark := failed.failure.Mark
	alias := aliasName.FindString(failed.text.Text[failed.text.Offset(flow.Pos{Line: mark.Line, Column: mark.Column}):])
	return alias != "" && slices.ContainsFunc(p.tree.Broken, func(s Span) bool {
		return strings.Contains(p.file.Slice(s), "&"+alias[1:])
	})
}
