package workspace

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/source"
)

// Report is all the findings of one file.
type Report struct {
	File *source.File
	// Buffer is the version that they were found in, or nil if the file is not open.
	Buffer   *Buffer
	Findings []Finding
}

// Finding is a diagnostic with the text to underline.
type Finding struct {
	flow.Diagnostic
	Span source.Span
}

// show tells the editor what a whole check has found, unless there have been changes since.
func (p *project) show(a *Analysis) {
	byFile := map[string]flow.Diagnostics{}
	for _, d := range a.Findings {
		name := cmp.Or(d.Pos.File, p.root)
		byFile[name] = append(byFile[name], d)
	}
	p.workspace.publishing.Lock()
	defer p.workspace.publishing.Unlock()
	if p.latest() != a.snapshot || p.ctx.Err() != nil {
		return
	}
	// A file is also told that it has no findings, if it is open or has had some.
	names := slices.Concat(slices.Collect(maps.Keys(byFile)), slices.Collect(maps.Keys(p.shown)))
	for name := range a.disk.files {
		if a.file(name) != nil {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		text := a.Text(name)
		p.publish(Report{File: text, Buffer: a.Buffer(name), Findings: locate(text, a.file(name), byFile[name])})
	}
}

// showEarly tells the editor of one file's errors, ahead of the whole check. While it has none, its warnings stay.
func (p *project) showEarly(s *snapshot, name string, errors flow.Diagnostics) {
	p.workspace.publishing.Lock()
	defer p.workspace.publishing.Unlock()
	file := s.file(name)
	report := Report{File: file.File, Buffer: s.disk.files[name], Findings: locate(file.File, file, errors)}
	if before, wasShown := p.shown[name]; wasShown && len(errors) == 0 {
		report.Findings = before.warningsIn(file.File)
	}
	p.publish(report)
}

// publish passes a report on, if it says something new.
func (p *project) publish(report Report) {
	name := report.File.Name
	before := p.shown[name]
	if before.Buffer != report.Buffer || !slices.Equal(before.Findings, report.Findings) {
		p.workspace.options.Publish(report)
	}
	p.shown[name] = report
	if report.Buffer == nil && len(report.Findings) == 0 {
		delete(p.shown, name)
	}
}

// warningsIn returns the report's warnings where they are in a later text, without those whose own text has changed.
func (r Report) warningsIn(later *source.File) (kept []Finding) {
	growth := len(later.Text) - len(r.File.Text)
	for _, finding := range r.Findings {
		switch {
		case finding.Severity == flow.Error:
			continue
		case strings.HasPrefix(later.Text, r.File.Text[:finding.Span.End]):
		case strings.HasSuffix(later.Text, r.File.Text[finding.Span.Start:]):
			finding.Span = source.Span{Start: finding.Span.Start + growth, End: finding.Span.End + growth}
			finding.Pos = later.Pos(finding.Span.Start)
		default:
			continue
		}
		kept = append(kept, finding)
	}
	return kept
}

// FindingsOf returns the findings of one file.
func (a *Analysis) FindingsOf(name string) []Finding {
	own := slices.DeleteFunc(slices.Clone(a.Findings), func(d flow.Diagnostic) bool { return d.Pos.File != name })
	return locate(a.Text(name), a.file(name), own)
}

// locate gives diagnostics their spans. The script file is nil for a map.
func locate(text *source.File, file *script.File, found flow.Diagnostics) (findings []Finding) {
	for _, d := range found {
		start := text.Offset(d.Pos)
		rest := text.Text[start:max(start, text.Line(d.Pos.Line).End)]
		findings = append(findings, Finding{d, source.Span{Start: start, End: start + extent(d, file, start, rest)}})
	}
	return findings
}

// extent returns how much of the rest of its line a diagnostic is about: the name that it quotes, the key or the value
// that starts there, or else a word.
func extent(d flow.Diagnostic, file *script.File, start int, rest string) int {
	if name := script.QuotedName(d.Message); name != "" && strings.HasPrefix(rest, name) {
		return len(name)
	}
	if file != nil && d.Code != flow.CodeUnknownName {
		n := source.At(file.Documents, start)
		if n != nil && n.Kind == source.Scalar && n.End > start && (n.Start == start || n.Quoted() && n.Start+1 == start) {
			return min(n.End-start-(start-n.Start), len(rest))
		}
	}
	if command, _, closed := strings.Cut(rest, ">>"); closed && strings.HasPrefix(rest, "<<") {
		return len(command) + len(">>")
	}
	_, first := utf8.DecodeRuneInString(rest)
	after := strings.TrimLeftFunc(rest[first:], script.IsWordPart)
	return len(rest) - len(after)
}
