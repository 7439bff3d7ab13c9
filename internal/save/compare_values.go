package save

import (
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/digest"
)

// compareMembers takes a variable that holds an enum, or a list of one, in both projects.
func (c *comparer) compareMembers(owner string, old, edited *core.Variable) {
	var gone, added []declaration
	enum, kept := edited.Type.Item(), map[string]bool{}
	// A member that is renamed mostly stays where it was among the others.
	declare := func(member string, position int) declaration {
		return declaration{
			kind: "member", name: member, pos: c.enumPositions[enum.String()], section: "enums: " + enum.String(),
			traits: []digest.Sum{digest.Sum(0).Int(int64(position))},
		}
	}
	for i, member := range old.Type.Item().Members() {
		renamed := c.image.later.member(enum, member)
		kept[renamed] = true
		if _, fits := enum.Convert(flow.Text(renamed)); !fits {
			c.warn(flow.CodeValueDropped, edited.Pos, owner, "%s can no longer hold %s, which saves may have in it", edited.Name, member)
			gone = append(gone, declare(member, i))
		}
	}
	for i, member := range enum.Members() {
		if !kept[member] {
			added = append(added, declare(member, i))
		}
	}
	c.suggestRenames("", gone, added)
}

// compareTags looks for renames among the tags that steps give or take away. Those that entities only start with follow
// their declarations. A tag that is only gone stays in saves, so nothing is lost.
func (c *comparer) compareTags(old []declaration) {
	var gone []declaration
	edited := changedTags(c.edited)
	stays := setOf(edited, func(tag declaration) string { return tag.name })
	for i, tag := range old {
		if !stays[c.image.Tags[i]] {
			gone = append(gone, tag)
		}
	}
	kept := setOf(c.image.Tags, func(tag string) string { return tag })
	c.suggestRenames("", gone, slices.DeleteFunc(edited, func(tag declaration) bool { return kept[tag.name] }))
}

// changedTags lists the tags that steps give or take away, each with the scripts that do so as its traits.
func changedTags(p *core.Program) (tags []declaration) {
	positions := map[string]int{}
	for _, script := range p.Scripts.List {
		for place := range script.Place.All {
			name := changedTag(place.Spec)
			if name == "" || strings.Contains(name, "${") {
				continue
			}
			if _, listed := positions[name]; !listed {
				positions[name] = len(tags)
				tags = append(tags, declaration{kind: "tag", name: name, pos: place.Pos, section: "tags"})
			}
			tag := &tags[positions[name]]
			tag.traits = append(tag.traits, digest.Sum(0).Text(script.Name).Text(place.Kind))
		}
	}
	return tags
}

func changedTag(step flow.Step) string {
	switch step := step.(type) {
	case flow.Tag:
		return string(step.Tag)
	case flow.Untag:
		return string(step.Tag)
	}
	return ""
}
