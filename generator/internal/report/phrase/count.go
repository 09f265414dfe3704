package phrase

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/api"
)

// Number writes n with commas between its thousands.
func Number(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Number(n/1000), n%1000)
}

// Count writes a number with its noun: "1 file", "2,048 files".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Bytes writes a size in decimal units, as hosts state their limits.
func Bytes(n int64) string {
	switch {
	case n >= 999_950_000:
		return fmt.Sprintf("%.2f GB", float64(n)/1e9)
	case n >= 999_500:
		return fmt.Sprintf("%.1f MB", float64(n)/1e6)
	case n < 1000:
		return fmt.Sprintf("%d B", n)
	}
	return fmt.Sprintf("%.0f kB", float64(n)/1e3)
}

// List joins items as English does: "a, b and c".
func List(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}

// Census counts a release's entities: "3 resources and 1 function". It leaves out the kinds that its ecosystem lacks.
func Census(counts map[api.EntityKind]int, language api.Language) string {
	var parts []string
	for _, kind := range []api.EntityKind{api.Resource, api.DataSource, api.Ephemeral, api.Function} {
		if counts[kind] > 0 || kind == api.Resource || kind == api.Function && !language.IsTerraform() {
			parts = append(parts, Count(counts[kind], kind.Noun()))
		}
	}
	return List(parts)
}
