// Package locale turns the texts of scripts into what the player reads, in the game's language.
//
// A [Translator] looks a [Text] up in the project's [Catalog]s, which are its PO files, or asks the game. It then reads
// the markup and puts in the values of the ${...}. A translation is never evaluated: it can only place the ${...} that
// its source has, and if it is malformed, the source is shown.
//
// For translators and actors, a project's texts are listed as [Use]s. [WriteTemplate] and [WriteRecordingScript]
// export them, and [Audit] compares them with the catalogs.
package locale
