package index

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// renamed notes the names that the section `renamed` gives former names to.
func (n noter) renamed(section flow.Renamed) {
	add := func(kind symbol.Kind, owner string, entries []flow.NewName) {
		for _, entry := range entries {
			n.add(*n.context, symbol.Name{Kind: kind, Owner: owner, Text: entry.Name}, symbol.Rename, entry.Source.Head(), Target{})
		}
	}
	add(symbol.Tag, "", section.Tags)
	add(symbol.Event, "", section.Events)
	add(symbol.Property, "", section.Properties)
	for _, enum := range section.Enums {
		n.add(*n.context, symbol.Name{Kind: symbol.Enum, Text: enum.Name}, symbol.Read, enum.Source.Head(), Target{})
		add(symbol.EnumMember, enum.Name, enum.Members)
	}
}
