package flow

import (
	"fmt"
	"slices"
	"sync"
)

// Enum declares a type whose values are the texts in Members.
type Enum struct {
	Name    string   `script:",key"`
	Members []string `script:",whole,required"`
	Source  *Source
}

// Section returns "enums".
func (Enum) Section() string { return "enums" }

// enumType is what a Type knows of its enum. It never changes.
type enumType struct {
	name     string
	members  []string
	isMember map[string]bool
}

// enumTypes numbers each distinct enum that the process has met, so that a Type stays a small number that compares
// with ==. The numbers differ between processes, and are never saved.
var enumTypes = struct {
	sync.RWMutex
	list  []*enumType
	byKey map[string]Type
}{byKey: map[string]Type{}}

// Type returns the enum as a Type. Enums with the same name and members have the same Type. Without Members it
// stands for the enum that the project declares under the name.
func (e Enum) Type() Type {
	key := fmt.Sprintf("%q %q", e.Name, e.Members)
	enumTypes.Lock()
	defer enumTypes.Unlock()
	if t, known := enumTypes.byKey[key]; known {
		return t
	}
	added := &enumType{name: e.Name, members: slices.Clone(e.Members), isMember: map[string]bool{}}
	for _, member := range e.Members {
		added.isMember[member] = true
	}
	enumTypes.list = append(enumTypes.list, added)
	t := TypeText | Type(len(enumTypes.list))<<enumShift
	enumTypes.byKey[key] = t
	return t
}

// enum returns the enum of t, or of its items. It is nil for any other type.
func (t Type) enum() *enumType {
	number := int(t >> enumShift)
	if number == 0 || t.Item().Plain() != TypeText {
		return nil
	}
	enumTypes.RLock()
	defer enumTypes.RUnlock()
	if number > len(enumTypes.list) {
		return nil
	}
	return enumTypes.list[number-1]
}

// IsEnum reports whether t is an enum's type.
func (t Type) IsEnum() bool { return !t.IsList() && t.enum() != nil }

// Members returns an enum's members in the order declared, and nil for any other type.
func (t Type) Members() []string {
	if !t.IsEnum() {
		return nil
	}
	return slices.Clone(t.enum().members)
}
