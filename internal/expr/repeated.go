package expr

import "github.com/stagecraft/stagecraft/internal/core"

// tableName is a name in one table, which its list of names tells from the others.
type tableName struct {
	table *[]string
	name  string
}

// NoteRepeated notes that a name of a table is declared twice, which has been reported. A use of that name may mean
// either declaration, so it is not checked against the one that the table happens to hold.
func NoteRepeated[T any](env *Env, table *core.Table[*T], name string) {
	env.repeated[tableName{&table.Names, name}] = true
}

// NoteRepeatedChooser is NoteRepeated for the name of a chooser.
func (env *Env) NoteRepeatedChooser(name string) { NoteRepeated(env, &env.choosers, name) }

// IsRepeated reports whether NoteRepeated has been told of a name.
func IsRepeated[T any](env *Env, table *core.Table[*T], name string) bool {
	return env.repeated[tableName{&table.Names, name}]
}
