package save

import (
	"maps"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// A template's key is "prefab:Name", "level/name" or, for a map's object that has no name of its own, "level/#id".
const prefabPrefix = "prefab:"

// splitKey returns the two parts of the key of a level's entity. For any other key, the name is "".
func splitKey(key string, levels map[string]bool) (level, name string) {
	for at := range len(key) {
		if key[at] == '/' && levels[key[:at]] {
			return key[:at], key[at+1:]
		}
	}
	if level, name, found := strings.Cut(key, "/"); found && !strings.HasPrefix(key, prefabPrefix) {
		return level, name
	}
	return "", ""
}

// templateKeys lists the keys that an image has, each once, in the order in which it has them.
func (image *Image) templateKeys() (keys []string) {
	seen := map[string]bool{"": true}
	add := func(key string) {
		if !seen[key] {
			seen[key], keys = true, append(keys, key)
		}
	}
	for _, template := range image.Templates {
		add(template.Key)
	}
	for _, level := range image.Levels {
		for _, key := range level.Removed {
			add(key)
		}
	}
	for _, memory := range image.Memories {
		add(memory.Template)
	}
	for _, key := range slices.Sorted(maps.Keys(image.ObjectIDs)) {
		add(key)
	}
	return keys
}

func (r *renamer) renameLevels() {
	image := r.image
	known := setOf(image.Levels, func(level Level) string { return level.Name })
	for _, key := range image.templateKeys() {
		level, _ := splitKey(key, known)
		known[level] = true
	}
	for _, memory := range image.Memories {
		known[memory.Level] = true
	}
	for _, level := range image.Levels {
		for _, name := range level.Start { // one that has been unloaded since must not count as newly listed
			known[name] = true
		}
	}
	r.levels = r.follow(symbol.Level, "", func(name string) bool { return known[name] })
	if len(r.levels) == 0 {
		return
	}
	keys := nameMap{}
	for _, key := range image.templateKeys() {
		if level, name := splitKey(key, known); name != "" {
			keys[key] = r.levels.of(level) + "/" + name
		}
	}
	r.applyKeys(keys, nil)
	for i := range image.Levels {
		image.Levels[i].Name = r.levels.of(image.Levels[i].Name)
		r.levels.applyToAll(image.Levels[i].Start)
	}
	for i := range image.Entities {
		image.Entities[i].Level = r.levels.of(image.Entities[i].Level)
	}
	for i := range image.Runs {
		image.Runs[i].Level = r.levels.of(image.Runs[i].Level)
	}
	for i := range image.Events {
		image.Events[i].Level = r.levels.of(image.Events[i].Level)
	}
	for i := range image.Memories {
		image.Memories[i].Level = r.levels.of(image.Memories[i].Level)
	}
}

// entityMatcher finds the template that each key of an image has become.
type entityMatcher struct {
	*renamer
	levelNames map[string]bool
	found      map[string]*core.Template
	taken      map[*core.Template]bool
}

// renameEntities knows a map's object by its id, and failing that by its name or former name.
func (r *renamer) renameEntities() {
	keys := r.image.templateKeys()
	m := entityMatcher{r, setOf(r.program.Levels.Names, func(name string) string { return name }), map[string]*core.Template{}, map[*core.Template]bool{}}
	byID, byObjectName := m.indexObjects()
	m.match(keys, func(key string) *core.Template {
		level, name := splitKey(key, m.levelNames)
		id, hasNoName := strings.CutPrefix(name, "#")
		if !hasNoName {
			id = r.image.ObjectIDs[key]
		}
		return byID[objectKey{level, id}]
	})
	former := m.formerKeys(setOf(keys, func(key string) string { return key }))
	m.match(keys, func(key string) *core.Template { return r.program.Keyed(former.of(key)) })
	m.match(keys, func(key string) *core.Template {
		level, name := splitKey(key, m.levelNames)
		return byObjectName[objectKey{level, name}]
	})
	m.match(keys, m.inAnotherLevel)

	renamed, names := nameMap{}, nameMap{}
	for _, key := range keys {
		template := m.found[key]
		_, name := splitKey(key, m.levelNames)
		switch {
		case template == nil && r.program.Keyed(key) != nil:
			renamed[key] = key + " (replaced)" // another object has taken its name
		case template != nil && template.Key != key:
			renamed[key], names[name] = template.Key, template.Spec.Name
		}
	}
	r.applyKeys(renamed, names)
}

type objectKey struct{ level, text string }

// indexObjects finds the entities of maps by their ids, and the first of those that share a name by that.
func (m entityMatcher) indexObjects() (byID, byName map[objectKey]*core.Template) {
	byID, byName = map[objectKey]*core.Template{}, map[objectKey]*core.Template{}
	for _, level := range m.program.Levels.List {
		for _, template := range slices.Backward(level.Entities) {
			if template.Spec.Key != "" {
				byID[objectKey{level.Name, template.Spec.Key}] = template
			}
			if object := template.Spec.Object; object != nil && object.Name != "" {
				byName[objectKey{level.Name, object.Name}] = template
			}
		}
	}
	return byID, byName
}

func (m entityMatcher) match(keys []string, find func(key string) *core.Template) {
	for _, key := range keys {
		if m.found[key] != nil {
			continue
		}
		if template := find(key); template != nil && !m.taken[template] {
			m.found[key], m.taken[template] = template, true
		}
	}
}

// formerKeys returns what `was` makes of the keys of prefabs and entities.
func (m entityMatcher) formerKeys(known map[string]bool) nameMap {
	keys := nameMap{}
	add := func(kind symbol.Kind, owner, prefix string) {
		for from, to := range m.follow(kind, owner, func(name string) bool { return known[prefix+name] }) {
			keys[prefix+from] = prefix + to
		}
	}
	add(symbol.Prefab, "", prefabPrefix)
	for _, level := range m.program.Levels.Names {
		add(symbol.Entity, level, level+"/")
	}
	return keys
}

// inAnotherLevel finds an entity whose declaration has moved to a level that is loaded, where it would start afresh.
func (m entityMatcher) inAnotherLevel(key string) *core.Template {
	_, text := splitKey(key, m.levelNames)
	name := m.program.Names.Find(text)
	if name == nil || name.Template == nil {
		return nil
	}
	level := m.program.Levels.Names[name.Template.Level]
	isLive := slices.ContainsFunc(m.image.Templates, func(t Template) bool { return t.Key == key })
	if isLive && slices.ContainsFunc(m.image.Levels, func(l Level) bool { return l.Name == level && l.Loaded }) {
		return name.Template
	}
	return nil
}

// applyKeys changes the keys of templates, and the names of entities where something other than those has them.
func (r *renamer) applyKeys(keys, names nameMap) {
	if len(keys) == 0 {
		return
	}
	image := r.image
	for i := range image.Templates {
		image.Templates[i].Key = keys.of(image.Templates[i].Key)
	}
	for _, level := range image.Levels {
		keys.applyToAll(level.Removed)
	}
	for i := range image.Memories {
		memory := &image.Memories[i]
		memory.Template = keys.of(memory.Template)
		// A remembered reference to a declared entity is its key.
		memory.Variable.Text = keys.of(memory.Variable.Text)
		for n := range memory.Variable.Items {
			memory.Variable.Items[n].Text = keys.of(memory.Variable.Items[n].Text)
		}
	}
	for i := range image.Events {
		if event := &image.Events[i]; event.Name != "" {
			event.Name = names.of(event.Name)
		}
	}
	ids := make(map[string]string, len(image.ObjectIDs))
	for key, id := range image.ObjectIDs {
		ids[keys.of(key)] = id
	}
	image.ObjectIDs = ids
}

// renameEntityVariables follows `was` for each entity by itself, since another prefab may still use the old name.
func (r *renamer) renameEntityVariables() {
	declared := r.declared[symbol.Name{Kind: symbol.EntityVariable}]
	if len(declared) == 0 {
		return
	}
	newName := func(key, name string, has func(string) bool) string {
		for _, rename := range declared {
			if rename.From == name && !has(rename.To) && (r.declares(key, rename.To) || r.program.EntityVars.Find(name) == nil) {
				return rename.To
			}
		}
		return name
	}
	for _, entity := range r.image.Entities {
		has := hasVariable(entity.Variables)
		for i := range entity.Variables {
			entity.Variables[i].Name = newName(r.image.Templates[entity.Template-1].Key, entity.Variables[i].Name, has)
		}
	}
	for i := range r.image.Memories {
		// A level remembers only what has changed, so it cannot tell whether the entity had the new name too.
		memory := &r.image.Memories[i]
		if !r.declares(memory.Template, memory.Variable.Name) {
			memory.Variable.Name = newName(memory.Template, memory.Variable.Name, func(string) bool { return false })
		}
	}
}

// declares reports whether the template with a key gives its entities a variable.
func (r *renamer) declares(key, variable string) bool {
	template := r.program.Keyed(key)
	return template != nil && slices.ContainsFunc(template.Vars, func(p core.Preset) bool { return p.Variable.Name == variable })
}
