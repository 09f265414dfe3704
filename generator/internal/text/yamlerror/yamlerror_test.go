package yamlerror

import (
	"testing"

	"gopkg.in/yaml.v3"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]Fault{
		"a: {}\nb: @c\n":                  {"found character that cannot start any token", 2, false},
		"a: {}\nb: ]\n":                   {"did not find expected node content", 2, false},
		"a: {}\nb:\n  - c\n  - d\n  e:\n": {"did not find expected '-' indicator", 3, true},
		"a: {}\nb: c\n":                   {"cannot unmarshal !!str `c` into struct {}", 2, false},
		"a: {}\nb: *c\n":                  {"unknown anchor 'c' referenced", 0, false},
	} {
		if got := Parse(yaml.Unmarshal([]byte(text), new(map[string]struct{}))); got != want {
			t.Errorf("%q: got %+v, want %+v", text, got, want)
		}
	}
}
