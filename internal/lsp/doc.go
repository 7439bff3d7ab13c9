// Package lsp is the language server that `stagecraft lsp` runs. It speaks the Language Server Protocol, and leaves the
// work to two packages: workspace keeps the projects checked, and assist answers questions about a place in a file.
//
// Notifications are handled in the order that they come, and never wait. Each request runs on a goroutine of its own.
// Completion takes whatever is known of the project; the other requests wait for the check of the latest text.
package lsp
