package flow

// Renamed gives former names to what has no declaration of its own that could take a Was. Saves follow them.
type Renamed struct {
	Tags       []NewName     // the tags of a group follow it, as Key.Red does Key
	Events     []NewName     // so do the events of a group
	Enums      []RenamedEnum // whether a script file, Yarn or the game declares them
	Properties []NewName     // the game's properties of entities
	Source     *Source
}

// RenamedEnum gives former names to some members of an enum.
type RenamedEnum struct {
	Name    string    `script:",key"`
	Members []NewName `script:",whole"`
	Source  *Source
}

// NewName is today's name of something, with those that it had before.
type NewName struct {
	Name   string   `script:",key"`
	Was    []string `script:",required"` // its former names, by which saves know it
	Source *Source
}

// Section returns "renamed".
func (Renamed) Section() string { return "renamed" }
