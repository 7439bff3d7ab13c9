package save

import (
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// sinceSave returns the renames of one kind, from the section `renamed`, that were declared after the image was made.
// In an image that knows of a rename, the old name means something new.
func (r *renamer) sinceSave(kind symbol.Kind, owner string) nameMap {
	names := nameMap{}
	for _, rename := range r.declared[symbol.Name{Kind: kind, Owner: owner}] {
		if !r.alreadyFollowed[rename.Key()] {
			names[rename.From] = rename.To
		}
	}
	return names
}

// ofDotted is like of, for a tag or an event, which also follows a rename of its group.
func (m nameMap) ofDotted(name string) string { return m.within("", name) }

// within follows the rename of the innermost group that holds a name. It looks only at groups inside the given one.
func (m nameMap) within(outer, name string) string {
	for end := len(name); end > len(outer); end = strings.LastIndex(name[:end], ".") {
		if group, found := m[name[:end]]; found {
			return m.member(group, name[end:])
		}
	}
	return name
}

// member returns today's name for the rest of a name, such as ".Red", in a group that was renamed. The member may have
// been renamed too, while the group had any of its names.
func (m nameMap) member(group, rest string) string {
	spellings := []string{group}
	for from, to := range m {
		if to == group {
			spellings = append(spellings, from)
		}
	}
	slices.Sort(spellings[1:])
	for _, spelling := range spellings {
		if renamed := m.within(spelling, spelling+rest); renamed != spelling+rest {
			return renamed
		}
	}
	return group + rest
}

func (r *renamer) renameTags() {
	image, names := r.image, r.sinceSave(symbol.Tag, "")
	if len(names) == 0 {
		return
	}
	// Lists of tags may be shared, and none must be renamed twice.
	renamed := func(tags []string) (list []string) {
		for _, tag := range tags {
			list = append(list, names.ofDotted(tag))
		}
		return list
	}
	image.Tags = renamed(image.Tags)
	for i := range image.Templates {
		image.Templates[i].Tags = renamed(image.Templates[i].Tags)
	}
	for i := range image.Entities {
		image.Entities[i].Tags = renamed(image.Entities[i].Tags)
	}
	for i := range image.Memories {
		if memory := &image.Memories[i]; strings.HasPrefix(memory.About, "tag ") {
			memory.Variable.Text = names.ofDotted(memory.Variable.Text)
		}
	}
}

// renameEvents renames the events that are queued or kept, their fields, and the script or level that one tells of.
func (r *renamer) renameEvents() {
	types := r.sinceSave(symbol.Event, "")
	for i := range r.image.Events {
		event := &r.image.Events[i]
		event.Type = types.ofDotted(event.Type)
		fields := r.follow(symbol.EventField, event.Type, hasVariable(event.Data))
		for n := range event.Data {
			field := &event.Data[n]
			field.Name = fields.of(field.Name)
			switch kind := symbol.NamedByEvent(event.Type); {
			case field.Name != "name":
			case kind == symbol.Script:
				field.Text = r.scripts.of(field.Text)
			case kind == symbol.Level:
				field.Text = r.levels.of(field.Text)
			}
		}
	}
}

func (r *renamer) renameProperties() {
	names := r.sinceSave(symbol.Property, "")
	for i := range r.image.Properties {
		r.image.Properties[i].Name = names.of(r.image.Properties[i].Name)
	}
}

// laterRenames can be followed only once a value has found its variable. A save holds a member of an enum as a plain
// text, and the field of an event that a step has heard without that event's name.
type laterRenames struct {
	members map[string][]nameMap // by enum: one for each project that the image was renamed for
	fields  map[[2]string]bool   // the old and the new name
}

func (r *renamer) noteLaterRenames() {
	later := &r.image.later
	if later.members == nil {
		later.members, later.fields = map[string][]nameMap{}, map[[2]string]bool{}
	}
	for key, renames := range r.declared {
		switch key.Kind {
		case symbol.EnumMember:
			later.members[key.Owner] = append(later.members[key.Owner], r.sinceSave(key.Kind, key.Owner))
		case symbol.EventField:
			for _, rename := range renames {
				later.fields[[2]string{rename.From, rename.To}] = true
			}
		}
	}
}

// member returns today's name for a member of an enum.
func (later laterRenames) member(enum flow.Type, name string) string {
	for _, names := range later.members[enum.String()] {
		name = names.of(name)
	}
	return name
}

// value returns a saved value with today's names for the members in it, if it is for a type that has members.
func (later laterRenames) value(saved Value, to flow.Type) Value {
	if len(later.members) == 0 || !to.Item().IsEnum() {
		return saved
	}
	saved.Text, saved.Items = later.member(to.Item(), saved.Text), slices.Clone(saved.Items)
	for i := range saved.Items {
		saved.Items[i].Text = later.member(to.Item(), saved.Items[i].Text)
	}
	return saved
}

func (later laterRenames) isSameField(old, edited string) bool {
	return old == edited || later.fields[[2]string{old, edited}]
}
