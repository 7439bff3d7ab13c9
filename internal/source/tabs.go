package source

// IndentedWithTabs reports whether ParseYAML takes the tabs at the start of a file's lines for its indentation.
func IndentedWithTabs(f *File) bool { return len(expandTabs(f)) > 0 }
