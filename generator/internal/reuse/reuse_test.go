package reuse_test

import (
	"testing"

	"github.com/annals-archive/annals/generator/internal/reuse"
)

func TestAValueLastsWhileEachReleaseUsesIt(t *testing.T) {
	var table reuse.Table[rune, int]
	for _, c := range []struct{ release, wantMade string }{{"ab", "ab"}, {"bc", "c"}, {"abc", "a"}, {"", ""}, {"b", "b"}} {
		made := ""
		for _, key := range c.release {
			table.Get(key, func() int {
				made += string(key)
				return 0
			})
		}
		if table.Done(); made != c.wantMade || table.Len() != len(c.release) {
			t.Errorf("for %q it made %q and holds %d", c.release, made, table.Len())
		}
	}
}
