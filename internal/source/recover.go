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
	// quoteReach is how many lines above an error an unclosed quote is looked for.
	quoteReach = 500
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
		fix, next := p.bestRepair(current)
		if quote := p.unclosedQuote(fix); quote >= 0 && p.clean.Pos(quote).Line < line {
			p.errorAt(flow.CodeSyntax, p.clean.original(quote), "this quote is not closed; close the quote")
		} else if !p.lostAnchor(current) {
			p.report(current)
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
	p.spent += len(p.clean.Text)
	return load(applyPatches(p.clean.Text, slices.Collect(maps.Values(repairs)), p.clean))
}

// bestRepair returns the repair that gets furthest past a failure, or nil if none does.
func (p *parser) bestRepair(failed attempt) (best repair, result attempt) {
	line := failed.failure.Mark.Line
	furthest := line
	for _, fix := range p.candidates(failed) {
		if p.spent > retryBudget+4*len(p.clean.Text) {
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

// candidates returns the repairs to try, those that lose no text first.
func (p *parser) candidates(failed attempt) []repair {
	at := min(failed.failure.Mark.Line, p.clean.LineCount())
	above := at - 1
	for above > 1 && isBlankOrComment(p.lineText(above)) {
		above--
	}
	// The library often notices a mistake some lines later, where it no longer fits.
	var suspects []int
	for _, line := range []int{p.lineWithOpenQuote(at), at, above, failed.failure.ContextMark.Line} {
		if line >= 1 && line <= at && !slices.Contains(suspects, line) && !isBlankOrComment(p.lineText(line)) {
			suspects = append(suspects, line)
		}
	}
	inBrackets := strings.Contains(failed.failure.ContextMsg, "flow")
	var closing, adding, cutting, dropping []repair
	for _, line := range suspects {
		span, text := p.clean.Line(line), p.lineText(line)
		replace := func(from int, with string) repair { return repair{line: {Span{span.Start + from, span.End}, with}} }
		open := scanLine(text)
		if open.closers != "" {
			closing = append(closing, replace(open.end, open.closers))
		}
		if inBrackets {
			adding = append(adding, replace(open.end, ","), replace(open.end, "}"), replace(open.end, "]"))
		} else if !keyPrefix.MatchString(text) {
			adding = append(adding, replace(open.end, ":"))
		}
		if key := keyPrefix.FindString(text); key != "" && len(key) < open.end {
			cutting = append(cutting, replace(len(key), ""))
		}
		dropping = append(dropping, replace(0, ""))
		if block := p.dropBlock(line); len(block) > 1 {
			dropping = append(dropping, block)
		}
	}
	return slices.Concat(closing, adding, cutting, dropping)
}

// keyPrefix matches a line up to the colon of its first key.
var keyPrefix = regexp.MustCompile(`^[ -]*("[^"]*"|'[^']*'|[^\s"'#{\[][^#]*?):(\s|$)`)

func (p *parser) lineText(number int) string { return p.clean.Slice(p.clean.Line(number)) }

func isBlankOrComment(line string) bool {
	line = strings.TrimLeft(line, " \t")
	return line == "" || line[0] == '#'
}

// dropBlock leaves out a line, and the lines below it that are indented further.
func (p *parser) dropBlock(first int) repair {
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
	fix := repair{first: {Span: p.clean.Line(first)}}
	for line := first + 1; line <= p.clean.LineCount(); line++ {
		if isBlankOrComment(p.lineText(line)) {
			continue
		}
		if indent(p.lineText(line)) <= indent(p.lineText(first)) {
			break
		}
		fix[line] = patch{Span: p.clean.Line(line)}
	}
	return fix
}

// lineWithOpenQuote returns the nearest line, at or above a given one, that opens a quote and does not close it, or 0.
func (p *parser) lineWithOpenQuote(from int) int {
	for line := from; line >= max(from-quoteReach, 1); line-- {
		if _, repaired := p.repairs[line]; !repaired && scanLine(p.lineText(line)).quote >= 0 {
			return line
		}
	}
	return 0
}

// unclosedQuote returns the offset in the clean text of the quote that a repair closes, or -1.
func (p *parser) unclosedQuote(fix repair) int {
	for line, each := range fix {
		if open := scanLine(p.lineText(line)); open.quote >= 0 && each.with == open.closers {
			return p.clean.Line(line).Start + open.quote
		}
	}
	return -1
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

// openLine tells what one line, read by itself, leaves open.
type openLine struct {
	closers string // the quote and the brackets that would close it all
	quote   int    // where the unclosed quote is, or -1
	end     int    // where the line ends, without its comment
}

func scanLine(text string) openLine {
	var closers []byte
	result := openLine{quote: -1, end: len(text)}
	atValue := true // only at the start of a value do quotes and brackets mean anything
	for i := 0; i < result.end; i++ {
		c, inBrackets := text[i], len(closers) > 0
		beforeSpace := i+1 == len(text) || text[i+1] == ' ' || text[i+1] == '\t'
		switch {
		case c == ' ' || c == '\t':
		case c == '#' && (i == 0 || text[i-1] == ' ' || text[i-1] == '\t'):
			result.end = len(strings.TrimRight(text[:i], " \t"))
		case atValue && (c == '"' || c == '\''):
			end, closed := quoteEnd(text, i)
			if !closed {
				result.quote, closers = i, append(closers, c)
			}
			i, atValue = end-1, false
		case (atValue || inBrackets) && (c == '[' || c == '{'):
			closers, atValue = append(closers, map[byte]byte{'[': ']', '{': '}'}[c]), true
		case inBrackets && (c == ']' || c == '}'):
			closers, atValue = closers[:len(closers)-1], false
		default:
			atValue = c == ':' && (beforeSpace || inBrackets) || c == ',' && inBrackets || c == '-' && beforeSpace && atValue
		}
	}
	slices.Reverse(closers)
	result.closers = string(closers)
	return result
}
