// Package fixes offers edits that mend the mistakes which the language server finds.
package fixes
