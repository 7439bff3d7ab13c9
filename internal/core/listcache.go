package core

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// These bound a ListCache to a few megabytes.
const (
	mostCachedLists     = 2048
	mostCachedItems     = 32
	mostCachedTextBytes = 512
)

// ListCache makes one list from another. A list never changes, so each change needs a new one. But the bags of a
// crowd go through the same few contents again and again, so it remembers the short lists that it has lately made,
// and those cost no allocation the next time. The zero ListCache is ready to use.
type ListCache struct {
	made map[listChange]flow.Value
}

// listChange is a list with an item added or, if that is unset, with the item at an index taken away.
type listChange struct {
	list, added flow.Value
	removed     int
}

// Append returns a list with more items at its end.
func (c *ListCache) Append(list flow.Value, items ...flow.Value) flow.Value {
	if list.Len()+len(items) > mostCachedItems {
		return list.Append(items...)
	}
	for _, item := range items {
		change := listChange{list: list, added: item}
		longer, known := c.made[change]
		if !known {
			longer = list.Append(item)
			c.remember(change, longer)
		}
		list = longer
	}
	return list
}

// Without returns a list without the item at an index.
func (c *ListCache) Without(list flow.Value, index int) flow.Value {
	change := listChange{list: list, removed: index}
	shorter, known := c.made[change]
	if !known {
		shorter = flow.List(list.Type().Item(), slices.Delete(slices.Collect(list.Items()), index, index+1)...)
		c.remember(change, shorter)
	}
	return shorter
}

func (c *ListCache) remember(change listChange, result flow.Value) {
	if result.Len() > mostCachedItems || TextBytes(change.list)+len(change.added.Text()) > mostCachedTextBytes {
		return
	}
	if c.made == nil {
		c.made = map[listChange]flow.Value{}
	}
	if len(c.made) == mostCachedLists {
		clear(c.made)
	}
	c.made[change] = result
}

// TextBytes returns the length of all the texts in a list.
func TextBytes(list flow.Value) (bytes int) {
	if list.Type().Item() != flow.TypeText {
		return 0
	}
	for i := range list.Len() {
		bytes += len(list.Index(i).Text())
	}
	return bytes
}
