package save

import (
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/digest"
	"github.com/stagecraft/stagecraft/internal/outline"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// renamer gives an image today's names.
type renamer struct {
	image    *Image
	program  *core.Program
	outlines *Outlines
	declared map[symbol.Name][]compile.Rename // by kind and owner
	// alreadyFollowed has the keys of the renames that were declared when the image was made.
	alreadyFollowed map[string]bool

	scripts, levels, triggers nameMap
	parts                     map[string]nameMap // the states or nodes of each script, by the script's new name
}

// nameMap maps old names to new ones.
type nameMap map[string]string

func (m nameMap) of(name string) string {
	if renamed, found := m[name]; found {
		return renamed
	}
	return name
}

func (m nameMap) applyToAll(names []string) {
	for i, name := range names {
		names[i] = m.of(name)
	}
}

// Rename changes the names in an image to those that a project has for the same things. It follows `was`, the ids of
// maps' objects, and scripts that are unchanged but for their names. To call it again changes nothing more.
func Rename(image *Image, linked *compile.Linked, outlines *Outlines) {
	r := &renamer{image: image, program: linked.Program, outlines: outlines, declared: map[symbol.Name][]compile.Rename{}, parts: map[string]nameMap{}}
	for _, rename := range linked.Renames() {
		key := symbol.Name{Kind: rename.Kind, Owner: rename.Owner}
		r.declared[key] = append(r.declared[key], rename)
	}
	r.alreadyFollowed = setOf(image.Renames, func(key string) string { return key })
	r.renameScripts()
	r.renameLevels()
	r.renameEntities()
	r.renameEntityVariables()
	r.renameGlobals()
	r.renameInRuns()
	r.renameTags()
	r.renameEvents()
	r.renameProperties()
	r.noteLaterRenames()
	image.Renames = r.program.Renames
}

// follow returns the declared renames of one kind that apply to an image. One does not if the image has the new name
// already: it was made after the rename, and any use of the old name in it is a new one.
func (r *renamer) follow(kind symbol.Kind, owner string, has func(name string) bool) nameMap {
	declared := r.declared[symbol.Name{Kind: kind, Owner: owner}]
	if len(declared) == 0 {
		return nil
	}
	names, taken := nameMap{}, map[string]bool{}
	for _, rename := range declared {
		if !taken[rename.To] && has(rename.From) && !has(rename.To) {
			names[rename.From], taken[rename.To] = rename.To, true
		}
	}
	return names
}

func setOf[T any](list []T, name func(T) string) map[string]bool {
	set := make(map[string]bool, len(list))
	for _, item := range list {
		set[name(item)] = true
	}
	return set
}

func hasVariable(list []Variable) func(string) bool {
	var set map[string]bool
	return func(name string) bool {
		if set == nil {
			set = setOf(list, func(v Variable) string { return v.Name })
		}
		return set[name]
	}
}

func (r *renamer) renameScripts() {
	image := r.image
	known := setOf(image.AllScripts, func(s ScriptName) string { return s.Name })
	for _, script := range image.Scripts {
		known[script.Name] = true
	}
	for _, level := range image.Levels {
		for _, name := range level.Start {
			known[name] = true
		}
	}
	for _, template := range image.Templates {
		for _, name := range template.Scripts {
			known[name] = true
		}
	}
	r.scripts = nameMap{}
	for from, to := range r.follow(symbol.Script, "", func(name string) bool { return known[name] }) {
		r.scripts[from], known[to] = to, true
	}
	r.findUnchangedScripts(known)

	for i := range image.AllScripts {
		image.AllScripts[i].Name = r.scripts.of(image.AllScripts[i].Name)
	}
	for i := range image.Scripts {
		script := &image.Scripts[i]
		script.Name = r.scripts.of(script.Name)
		r.renameParts(script)
	}
	for _, level := range image.Levels {
		r.scripts.applyToAll(level.Start)
	}
	for _, template := range image.Templates {
		r.scripts.applyToAll(template.Scripts)
	}
}

// findUnchangedScripts pairs the scripts that have gone with new ones that say the same.
func (r *renamer) findUnchangedScripts(known map[string]bool) {
	var exact, alike []ScriptName
	isMissing := func(name string) bool { return r.program.Scripts.Find(r.scripts.of(name)) == nil }
	for _, script := range r.image.Scripts {
		if isMissing(script.Name) {
			exact = append(exact, ScriptName{script.Name, script.Outline.ExactFingerprint()})
			alike = append(alike, ScriptName{script.Name, script.Outline.Fingerprint()})
		}
	}
	for _, script := range r.image.AllScripts {
		if script.Fingerprint != 0 && isMissing(script.Name) {
			alike = append(alike, script)
		}
	}
	pair := func(missing []ScriptName, fingerprint func(outline.Outline) digest.Sum) {
		if len(missing) == 0 {
			return
		}
		added := map[digest.Sum][]string{}
		for _, script := range r.program.Scripts.List {
			if script.Body != nil && !known[script.Name] {
				sum := fingerprint(r.outlines.of(r.program, script).outline)
				added[sum] = append(added[sum], script.Name)
			}
		}
		for _, script := range missing {
			if same := added[script.Fingerprint]; len(same) > 0 && isMissing(script.Name) {
				r.scripts[script.Name], known[same[0]] = same[0], true
				added[script.Fingerprint] = same[1:]
			}
		}
	}
	pair(exact, outline.Outline.ExactFingerprint)
	pair(alike, outline.Outline.Fingerprint)
}

// renameParts renames the states or nodes in a script's outline.
func (r *renamer) renameParts(script *Script) {
	kind := symbol.State
	if script.Outline[0].Kind == "graph" {
		kind = symbol.Node
	}
	has := setOf(script.Outline, func(node outline.Node) string { return node.Name })
	names := r.follow(kind, script.Name, func(name string) bool { return has[name] })
	if len(names) == 0 {
		return
	}
	r.parts[script.Name] = names
	script.Outline = slices.Clone(script.Outline) // the stage's Outlines may share it
	for i := range script.Outline {
		node := &script.Outline[i]
		renamed := names.of(node.Name)
		if node.Below > 0 && script.Outline[i+1].ID == outline.NodeStepID(node.Name) {
			script.Outline[i+1].ID = outline.NodeStepID(renamed)
		}
		node.Name = renamed
	}
}

// stateName returns today's name for a state of a machine, which need not be running.
func (r *renamer) stateName(machine, state string) string {
	script := r.program.Scripts.Find(machine)
	if r.parts[machine] != nil || script == nil || slices.Contains(script.States, state) {
		return r.parts[machine].of(state)
	}
	return r.follow(symbol.State, machine, func(name string) bool { return name == state }).of(state)
}

// The engine's own globals have names such as "spent:Vault.Open", with a trigger's id or a script's name after the colon.
func isTriggerPrefix(prefix string) bool { return prefix == "spent" || prefix == "cooldown" }

func (r *renamer) renameGlobals() {
	globals := r.image.Globals
	has := hasVariable(globals)
	names := r.follow(symbol.Variable, "", has)
	r.triggers = r.follow(symbol.Trigger, "", func(id string) bool { return has("spent:"+id) || has("cooldown:"+id) || r.asks(id) })
	for i := range globals {
		prefix, name, isOwn := strings.Cut(globals[i].Name, ":")
		switch {
		case !isOwn:
			globals[i].Name = names.of(prefix)
		case isTriggerPrefix(prefix):
			globals[i].Name = prefix + ":" + r.triggers.of(name)
		case r.program.Globals.Find(prefix+":"+r.scripts.of(name)) != nil:
			globals[i].Name = prefix + ":" + r.scripts.of(name)
		}
	}
}

// asks reports whether a trigger has asked for a sequence that plays or is queued.
func (r *renamer) asks(trigger string) bool {
	return slices.ContainsFunc(r.image.Runs, func(run Run) bool {
		return slices.ContainsFunc(run.Locals, func(v Variable) bool { return isTriggerID(v) && v.Text == trigger })
	})
}

func isTriggerID(v Variable) bool { return v.Place == 1 && v.Name == "trigger" }

// renameInRuns renames scripts' variables, and the names that runs keep as values.
func (r *renamer) renameInRuns() {
	if len(r.declared) == 0 && len(r.scripts) == 0 {
		return
	}
	for _, run := range r.image.Runs {
		names := r.follow(symbol.Variable, r.image.Scripts[run.Script-1].Name, hasVariable(run.Locals))
		for i := range run.Locals {
			switch v := &run.Locals[i]; {
			case v.Place == 0:
				v.Name = names.of(v.Name)
			case isTriggerID(*v):
				v.Text = r.triggers.of(v.Text)
			case strings.HasPrefix(v.Name, historyPrefix):
				r.renameHistory(v)
			}
		}
	}
	for _, t := range r.image.Threads {
		for i := range t.Frame {
			// A graph's chain remembers the node at which it started, as "Graph.node".
			v := &t.Frame[i]
			if dot := strings.LastIndex(v.Text, "."); v.Name == "emitter" && dot >= 0 {
				graph := r.scripts.of(v.Text[:dot])
				v.Text = graph + "." + r.parts[graph].of(v.Text[dot+1:])
			}
		}
	}
}

const historyPrefix = "history of "

// renameHistory takes a variable with a name such as "history of Outer/Busy/history of Inner", and a state of the last
// of those machines as its value.
func (r *renamer) renameHistory(v *Variable) {
	path, machine := strings.Split(v.Name, "/"), ""
	for i, part := range path {
		if name, isMachine := strings.CutPrefix(part, historyPrefix); isMachine {
			machine = r.scripts.of(name)
			path[i] = historyPrefix + machine
		} else {
			path[i] = r.stateName(machine, part)
		}
	}
	v.Name, v.Text = strings.Join(path, "/"), r.stateName(machine, v.Text)
}
