package source

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"sort"
	"strings"
	"unicode/utf16"
)

// A patch replaces a span of a text.
type patch struct {
	Span
	with string
}

// patched is a text as the parser is shown it, with the way back to offsets in the file. Patches never add or remove
// a line, so line numbers are the same before and after them.
type patched struct {
	*File
	base    *patched // what the patches apply to, unless that is the file itself
	patches []patch  // in order
	starts  []int    // where each patch starts in Text
}

func applyPatches(text string, patches []patch, base *patched) *patched {
	p := &patched{File: &File{Text: text}, base: base, patches: patches}
	if len(patches) > 0 {
		slices.SortFunc(patches, func(a, b patch) int { return a.Start - b.Start })
		var result strings.Builder
		done := 0
		for _, each := range patches {
			result.WriteString(text[done:each.Start])
			p.starts = append(p.starts, result.Len())
			result.WriteString(each.with)
			done = each.End
		}
		p.Text = result.String() + text[done:]
	}
	p.findLines(yamlBreaks)
	return p
}

// original returns the offset in the file for one in the patched text.
func (p *patched) original(offset int) int {
	if i := sort.SearchInts(p.starts, offset+1) - 1; i >= 0 {
		last, past := p.patches[i], offset-p.starts[i]
		if past == 0 || past < len(last.with) {
			offset = last.Start
		} else {
			offset = last.End + past - len(last.with)
		}
	}
	if p.base != nil {
		return p.base.original(offset)
	}
	return offset
}

// respell patches what people rightly write and the parser refuses.
func respell(f *File) *patched {
	patches := slices.Concat(expandTabs(f), lowerVersions(f))
	if strings.EqualFold(path.Ext(f.Name), ".json") {
		patches = append(patches, joinSurrogates(f)...)
	}
	return applyPatches(f.Text, patches, nil)
}

var (
	tabIndentation = regexp.MustCompile(`^\t[\t ]*(-[\t ]+)*`)
	spaceIndented  = regexp.MustCompile(`^ +[^\s#]`)
)

// expandTabs respells a file that is indented with tabs, which YAML forbids. Tab stops are two columns apart, so
// that the keys of a list's item line up after "- ". A file that also has lines indented with spaces is left
// for the parser to refuse, since its meaning would depend on the editor's width of a tab.
func expandTabs(f *File) (patches []patch) {
	if !strings.Contains(f.Text, "\t") {
		return nil
	}
	for number := 1; number <= f.LineCount(); number++ {
		line := f.Line(number)
		if spaceIndented.MatchString(f.Slice(line)) {
			return nil
		}
		column := 0
		for i, c := range tabIndentation.FindString(f.Slice(line)) {
			width := 1
			if c == '\t' {
				width = 2 - column%2
				patches = append(patches, patch{Span{line.Start + i, line.Start + i + 1}, "  "[:width]})
			}
			column += width
		}
	}
	return patches
}

var versionDirective = regexp.MustCompile(`(?:^|[\r\n])%YAML[ \t]+1\.(2)\b`)

// lowerVersions respells %YAML 1.2 as 1.1, the only version that the parser admits. The two differ in the types that
// they give to plain words, and scripts do not take types from the parser.
func lowerVersions(f *File) (patches []patch) {
	if !strings.Contains(f.Text, "%YAML") {
		return nil
	}
	for _, match := range versionDirective.FindAllStringSubmatchIndex(f.Text, -1) {
		patches = append(patches, patch{Span{match[2], match[3]}, "1"})
	}
	return patches
}

var jsonEscape = regexp.MustCompile(`\\(?:\\|u[dD][89abAB]\w\w\\u[dD]\w{3})`)

// joinSurrogates respells the one thing in JSON that is not YAML: a character escaped as a pair of surrogates.
func joinSurrogates(f *File) (patches []patch) {
	for _, match := range jsonEscape.FindAllStringIndex(f.Text, -1) {
		escape := Span{match[0], match[1]}
		var high, low rune
		if _, err := fmt.Sscanf(f.Slice(escape), `\u%4x\u%4x`, &high, &low); err == nil {
			patches = append(patches, patch{escape, fmt.Sprintf(`\U%08x`, utf16.DecodeRune(high, low))})
		}
	}
	return patches
}
