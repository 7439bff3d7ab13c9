package assist

import (
	"strings"

	"github.com/stagecraft/stagecraft/internal/source"
)

// largeFile is the size in bytes from which completion reads only a part of a YAML file.
const largeFile = 16 << 10

// excerpt returns the text before and after a cursor. Of a large file, it gives only the declaration that the cursor is
// in, under the key of its section, so that completion takes no longer there.
func excerpt(file *source.File, offset int) (before, after string) {
	cursor := file.Pos(offset).Line
	depthOf := func(number int) (depth int, hasContent bool) {
		line := file.Slice(file.Line(number))
		content := strings.TrimLeft(line, " \t")
		if number == cursor {
			return min(len(line)-len(content), offset-file.Line(number).Start), true
		}
		return len(line) - len(content), content != "" && content[0] != '#'
	}
	isInBlock := !strings.HasPrefix(strings.TrimSpace(file.Text), "{")
	if len(file.Text) < largeFile || !isInBlock {
		return file.Text[:offset], file.Text[offset:]
	}

	// The declaration starts at the least indented line above the cursor, other than the section's.
	first, section := cursor, cursor
	least, _ := depthOf(cursor)
	for ; section > 1; section-- {
		depth, hasContent := depthOf(section)
		isItem := strings.HasPrefix(file.Slice(file.Line(section)), "- ")
		if hasContent && depth == 0 && !isItem {
			break
		}
		if hasContent && depth < least {
			first, least = section, depth
		}
	}
	last := cursor
	for ; last < file.LineCount(); last++ {
		if depth, hasContent := depthOf(last + 1); hasContent && depth <= least {
			break
		}
	}
	if section < first {
		before = file.Slice(file.Line(section)) + "\n"
	}
	return before + file.Text[file.Line(first).Start:offset], file.Text[offset:max(offset, file.Line(last).End)]
}
