package workspace

import (
	"os"
	"path"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/locale"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/source"
	"github.com/stagecraft/stagecraft/internal/suggest"
)

// A finder finds the projects in the editor's folders. Nothing marks a project, so it goes by the files: a project is
// the outermost folder with a file that has scripts. Folders side by side are one if they check better together.
type finder struct {
	*loader
	looks map[string]look
	apart map[string][]string // the folders whose parts have checked better apart, with the files that they had then
}

// content is what a file appears to hold.
type content uint8

const (
	hasNothing      content = iota // it is empty, or another program's
	hasDeclarations                // which could also be another program's, such as `variables`
	hasScripts
)

type look struct {
	stamp   stamp
	content content
}

// scriptSections are the top-level keys by which a file is known to be ours.
var scriptSections = []string{"trees", "machines", "graphs", "sequences", "scenarios"}

// find returns the roots of the projects.
func (f *finder) find(folders []string) (roots []string) {
	searched := slices.Clone(folders)
	for name := range f.files {
		inFolder := slices.ContainsFunc(folders, func(folder string) bool { return within(name, folder) })
		if !inFolder && script.IsScript(name) && f.look(name) == hasScripts {
			searched = append(searched, path.Dir(name))
		}
	}
	slices.Sort(searched)
	for i, folder := range searched {
		if !slices.ContainsFunc(searched[:i], func(outer string) bool { return within(folder, outer) }) {
			found, _ := f.search(folder)
			roots = append(roots, found...)
		}
	}
	return roots
}

// search returns the projects in a folder, and whether it has declarations that are part of none.
func (f *finder) search(folder string) (roots []string, hasLoose bool) {
	if slices.Contains(f.roots, folder) && len(f.list(folder).names) > 0 {
		f.watcher.addTree(folder)
		return []string{folder}, false // it stays one while its scripts are rewritten
	}
	f.watcher.add(folder)
	files, subfolders := f.entries(folder)
	for _, name := range files {
		switch f.look(name) {
		case hasScripts:
			f.watcher.addTree(folder)
			return []string{folder}, false
		case hasDeclarations:
			hasLoose = true
		}
	}
	canJoin := true
	for _, subfolder := range subfolders {
		found, loose := f.search(subfolder)
		roots, hasLoose = append(roots, found...), hasLoose || loose
		canJoin = canJoin && len(found) <= 1
	}
	if canJoin && (len(roots) > 1 || len(roots) == 1 && hasLoose) && f.checkBetterTogether(folder, roots) {
		return []string{folder}, false
	}
	return roots, hasLoose
}

// entries returns the files of a folder that could be scripts, unsaved ones too, and the folders to look into.
func (f *finder) entries(folder string) (files, subfolders []string) {
	entries, _ := os.ReadDir(folder) // a folder that cannot be read has no project
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		if entry.IsDir() && !isPassedOver(entry.Name()) {
			subfolders = append(subfolders, name)
		} else if !entry.IsDir() && script.IsScript(name) {
			files = append(files, name)
		}
	}
	for name := range f.files {
		if path.Dir(name) == folder && script.IsScript(name) {
			files = append(files, name)
		}
	}
	return files, subfolders
}

// isPassedOver reports whether a folder of that name holds nothing of the user's own.
func isPassedOver(name string) bool {
	return script.IsHidden(name) || name == "node_modules" || name == "vendor"
}

// checkBetterTogether reports whether a folder has fewer findings as one project than its parts have apart.
func (f *finder) checkBetterTogether(folder string, parts []string) bool {
	names := f.list(folder).names
	if slices.Equal(f.apart[folder], names) && !f.lacksNames(folder) {
		return false
	}
	f.apart[folder] = names
	var apart flow.Diagnostics
	for _, part := range parts {
		apart = append(apart, analyze(f.snapshot(part)).Findings...)
	}
	if len(apart) == 0 {
		return false
	}
	together := analyze(f.snapshot(folder)).Findings
	if apart.Err() != nil || together.Err() != nil {
		return len(errorsOf(together)) < len(errorsOf(apart))
	}
	return len(together) < len(apart)
}

// lacksNames reports whether a project in a folder uses a name that it does not have, and that its neighbour may.
func (f *finder) lacksNames(folder string) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.ContainsFunc(f.projects, func(p *project) bool {
		return within(p.root, folder) && p.analysis != nil &&
			slices.ContainsFunc(p.analysis.Findings, func(d flow.Diagnostic) bool { return d.Code == flow.CodeUnknownName })
	})
}

// look tells what a file appears to hold.
func (f *finder) look(name string) content {
	now := f.files.stamp(name)
	if f.looks[name].stamp != now {
		f.looks[name] = look{now, contentOf(script.OpenText(f.files, name))}
	}
	return f.looks[name].content
}

func contentOf(text *source.File) content {
	mentions := func(key string) bool {
		return strings.Contains(text.Text, key+":") || strings.Contains(text.Text, key+`":`)
	}
	switch {
	case script.IsYarn(text.Name):
		return hasScripts
	case locale.IsCatalog(text.Name) || !slices.ContainsFunc(script.Sections(), mentions): // this spares parsing most files
		return hasNothing
	}
	file := script.ReadFile(text.Name, []byte(text.Text))
	switch {
	case isForeign(file):
		return hasNothing
	case slices.ContainsFunc(sectionsOf(file), func(section *source.Node) bool {
		return slices.Contains(scriptSections, section.Key.Text) && section.Kind != source.List
	}):
		return hasScripts
	case len(file.Problems) == 0:
		return hasDeclarations
	}
	return hasNothing
}

// isForeign reports whether a file appears to be another program's: it is a list, or too few of its top-level keys are
// ours. A key that is mistyped or half typed counts as ours.
func isForeign(file *script.File) bool {
	balance, sections := 0, script.Sections()
	for _, section := range sectionsOf(file) {
		key := section.Key.Text
		switch {
		case slices.Contains(scriptSections, key) && section.Kind == source.Mapping:
			return false
		case key == "$schema" || strings.HasPrefix(key, "x-"):
		case slices.ContainsFunc(sections, func(known string) bool { return strings.HasPrefix(known, key) }),
			suggest.Hint(key, slices.Values(sections)) != "":
			balance++
		default:
			balance--
		}
	}
	return balance < 0 || len(file.Documents) > 0 && file.Documents[0].Kind == source.List
}

// sectionsOf returns the values of a file's top-level keys.
func sectionsOf(file *script.File) (sections []*source.Node) {
	for _, document := range file.Documents {
		for i := range document.Children {
			if document.Kind == source.Mapping {
				sections = append(sections, &document.Children[i])
			}
		}
	}
	return sections
}
