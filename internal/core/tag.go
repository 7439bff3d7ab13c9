package core

import (
	"hash/crc32"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
)

// Tags share this many topics. Each tag's is chosen by a hash of its text, so that it is the same in every process.
const tagTopics = 256

// Tag is a tag that the program knows.
type Tag struct {
	Parent int32 // A for A.B; -1 at the top
	Topic  Topic // a change of who has it

	events Topic // has the list of Watches of those who listen at the entities with the tag; 0 until one does
}

// Tag returns the index of a tag, which it adds if it is new.
func (p *Program) Tag(text string) int32 {
	if index, ok := p.Tags.Index(text); ok {
		return index
	}
	tag := Tag{Parent: -1, Topic: TagTopic(text)}
	if dot := strings.LastIndexByte(text, '.'); dot > 0 {
		tag.Parent = p.Tag(text[:dot])
	}
	return p.Tags.Add(text, tag)
}

// TagTopic returns the topic of a tag, known to the program or not.
func TagTopic(text string) Topic {
	return firstTagTopic + Topic(crc32.ChecksumIEEE([]byte(text))%tagTopics)
}

// MaxTag is the length in bytes of the longest tag.
const MaxTag = 1024

// CheckTag says what is wrong with the text of a tag, if anything.
func CheckTag(text string) error {
	if text == "" || len(text) > MaxTag {
		return problem(flow.CodeBadValue, "a tag has from 1 to %d bytes, not %d", MaxTag, len(text))
	}
	return nil
}
