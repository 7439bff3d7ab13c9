package save

import "github.com/stagecraft/stagecraft/flow"

// allScripts lists the project's scripts. One that has ended must be known under a new name too, or a level or an
// entity that lists it would start it a second time.
func (c *capturer) allScripts() {
	listed := map[string]bool{}
	for _, level := range c.image.Levels {
		for _, name := range level.Start {
			listed[name] = true
		}
	}
	for _, template := range c.image.Templates {
		for _, name := range template.Scripts {
			listed[name] = true
		}
	}
	for _, script := range c.Program.Scripts.List {
		if script.Body == nil {
			continue
		}
		saved := ScriptName{Name: script.Name}
		if listed[script.Name] || script.Kind != flow.KindTree {
			saved.Fingerprint = c.outlines.of(c.Program, script).fingerprint
		}
		c.image.AllScripts = append(c.image.AllScripts, saved)
	}
}

// objectIDs notes the ids of the named objects in each level that is loaded or remembers something. The key of an
// object without a name has its id already.
func (c *capturer) objectIDs() {
	visited := make([]bool, len(c.Levels))
	for _, memory := range c.Memories {
		visited[c.Program.Templates[memory.Template].Level] = true
	}
	c.image.ObjectIDs = map[string]string{}
	for i, level := range c.Program.Levels.List {
		if !visited[i] && !c.Levels[i].Loaded {
			continue
		}
		for _, template := range level.Entities {
			if id := template.Spec.Key; id != "" && template.Key != level.Name+"/#"+id {
				c.image.ObjectIDs[template.Key] = id
			}
		}
	}
}
