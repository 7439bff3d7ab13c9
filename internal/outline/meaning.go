package outline

import (
	"math/bits"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/stagecraft/stagecraft/internal/digest"
)

var (
	number   = regexp.MustCompile(`\b\d+(\.\d+)?(ms|s|m|h)?\b`)
	spelling = strings.NewReplacer(" ", "", "\t", "", "\n", "", `"`, "'", "&&", "and", "||", "or", "!=", "!=", "!", "not")
)

// fingerprints returns Node.Meaning, Node.Numberless and Node.Sketch for a label.
func fingerprints(label string) (meaning digest.Sum, numberless, sketch uint32) {
	if strings.ContainsAny(label, "0123456789") && number.MatchString(label) {
		numberless = uint32(hashFields(spelling.Replace(number.ReplaceAllString(label, "#"))))
		label = number.ReplaceAllStringFunc(label, plainNumber)
	}
	label = spelling.Replace(label)
	return hashFields(label), numberless, simHash(label)
}

// plainNumber spells 10, 10.0, 10s and 10000ms the same.
func plainNumber(text string) string {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		duration, err := time.ParseDuration(text)
		if err != nil {
			return text
		}
		value = duration.Seconds()
	}
	return strconv.FormatFloat(value, 'g', -1, 64)
}

// hashFields hashes the fields of a label, in whatever order they were written.
func hashFields(label string) (sum digest.Sum) {
	for field := range strings.SplitSeq(label, ",") {
		sum += digest.Sum(0).Text(field)
	}
	return sum
}

// simHash is Charikar's similarity hash of a text's runs of three bytes: each bit is the one that most of their hashes
// have. Mending a typo changes few of the runs, and so few of the bits.
func simHash(text string) (sketch uint32) {
	var votes [32]int
	var window uint64
	for i := range len(text) {
		window = (window<<8 | uint64(text[i])) & 0xffffff
		hash := digest.Sum(0).Add(window)
		for bit := range votes {
			votes[bit] += int(hash>>bit&1)*2 - 1
		}
	}
	for bit, vote := range votes {
		if vote > 0 {
			sketch |= 1 << bit
		}
	}
	return sketch
}

// letterPairs returns Node.Pairs for a label: one bit for each two neighbouring bytes, in either order. A few words have
// too few runs for simHash, and one typo changes most of those. A long text would set nearly every bit here.
func letterPairs(kind, label string) (pairs uint64) {
	const longest = 60 // bytes
	if kind != "say" && kind != "option" || len(label) > longest {
		return 0
	}
	text := strings.ToLower(spelling.Replace(strings.TrimPrefix(label, kind)))
	for i := 1; i < len(text); i++ {
		low, high := min(text[i-1], text[i]), max(text[i-1], text[i])
		pairs |= 1 << (digest.Sum(0).Add(uint64(low)<<8|uint64(high)) % 64)
	}
	return pairs
}

// similarity is 16 for the same words, and near 0 for words that have nothing in common or have no sketch.
func similarity(a, b *Node) int {
	if a.Pairs != 0 && b.Pairs != 0 {
		return 16 * bits.OnesCount64(a.Pairs&b.Pairs) / bits.OnesCount64(a.Pairs|b.Pairs)
	}
	if a.Sketch == 0 || b.Sketch == 0 {
		return 0
	}
	return max(16-bits.OnesCount32(a.Sketch^b.Sketch), 0)
}
