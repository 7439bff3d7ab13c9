// Package markup reads the markup of Yarn Spinner 3 in a text that the player will see, such as
//
//	Oh, [wave size=2]hello[/wave]![pause=500/] I have [plural value=${n} one="a pie" other="% pies"/].
//
// A text is parsed once, with gaps where its values go, and the values are put in by [Template.Render]. So a value,
// such as a name that the player typed, can never become markup.
//
// A tag opens a range, [name], closes it, [/name], closes all that are open, [/], or stands alone, [name/]. It may
// have properties, [name key=value], where [name=value] is short for [name name=value]. Ranges may overlap. A tag that
// stands alone at the start of the text, or after a space, swallows one space after it, unless it has
// trimwhitespace=false. Between [nomarkup] and [/nomarkup] everything is text, and elsewhere \[ and \] are brackets.
//
// The tags select, plural and ordinal are replaced by one of their properties, in which % stands for the value.
package markup
