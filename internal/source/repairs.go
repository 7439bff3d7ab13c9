package source

import (
	"regexp"
	"slices"
	"strings"
)

// candidates returns the repairs to try, those that lose no text first.
func (p *parser) candidates(failed attempt) []repair {
	at := min(failed.failure.Mark.Line, p.clean.LineCount())
	above := at - 1
	for above > 1 && isBlankOrComment(p.lineText(above)) {
		above--
	}
	// The library often notices a mistake some lines later, where it no longer fits.
	var suspects []int
	for _, line := range []int{at, above, failed.failure.ContextMark.Line, p.nearestOpenLine(at)} {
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

func indentation(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// nextContent returns the first line after a given one that is no blank line or comment, or the given one.
func (p *parser) nextContent(after int) int {
	for line := after + 1; line <= p.clean.LineCount(); line++ {
		if !isBlankOrComment(p.lineText(line)) {
			return line
		}
	}
	return after
}

// dropBlock leaves out a line, and the lines below it that are indented further.
func (p *parser) dropBlock(first int) repair {
	fix, depth := repair{}, indentation(p.lineText(first))
	for line := first; ; {
		fix[line] = patch{Span: p.clean.Line(line)}
		below := p.nextContent(line)
		if below == line || indentation(p.lineText(below)) <= depth {
			return fix
		}
		line = below
	}
}

// nearestOpenLine returns the nearest line above a given one that leaves a quote or a bracket open, or 0.
func (p *parser) nearestOpenLine(from int) int {
	for line := from - 1; line >= 1; line-- {
		if _, repaired := p.repairs[line]; !repaired && scanLine(p.lineText(line)).closers != "" {
			return line
		}
	}
	return 0
}

// openLine tells what one line, read by itself, leaves open.
type openLine struct {
	closers string // the quote and the brackets that would close it all
	last    int    // where the innermost of them opens
	inQuote bool
	end     int // where the line ends, without its comment
}

func scanLine(text string) openLine {
	var (
		opened  []int
		closers []byte
	)
	result := openLine{end: len(text)}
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
				result.last, result.inQuote, closers = i, true, append(closers, c)
			}
			i, atValue = end-1, false
		case (atValue || inBrackets) && (c == '[' || c == '{'):
			opened = append(opened, i)
			closers, atValue = append(closers, map[byte]byte{'[': ']', '{': '}'}[c]), true
		case inBrackets && (c == ']' || c == '}'):
			opened, closers, atValue = opened[:len(opened)-1], closers[:len(closers)-1], false
		default:
			atValue = c == ':' && (beforeSpace || inBrackets) || c == ',' && inBrackets || c == '-' && beforeSpace && atValue
		}
	}
	if !result.inQuote && len(opened) > 0 {
		result.last = opened[len(opened)-1]
	}
	slices.Reverse(closers)
	result.closers = string(closers)
	return result
}
