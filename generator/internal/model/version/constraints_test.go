package version

import (
	"testing"

	goversion "github.com/hashicorp/go-version"
)

func TestConstraintsAgreeWithHashiCorps(t *testing.T) {
	for _, text := range []string{"1.2", "= 1.2.0", "> 1.2", ">= 1.2, < 2", "<= 1.2", "~> 1.2", "~> 1.2.3", "~>1.0,!=1.3.0", "2.0.0-beta1"} {
		r, err := ParseConstraints(text)
		if err != nil {
			t.Fatal(err)
		}
		for _, v := range ParseAll([]string{"1.1.9", "1.2.0", "1.2.3", "1.2.9", "1.3.0", "2.0.0-beta1", "2.0.0"}) {
			want := goversion.MustConstraints(goversion.NewConstraint(text)).Check(goversion.Must(goversion.NewVersion(v.String())))
			if got := (Selection{Ranges: []Range{r}}).Contains(v); got != want {
				t.Errorf("%q takes %s: %v", text, v, got)
			}
		}
	}
	if _, err := ParseConstraints("^1.2"); err == nil {
		t.Error("npm's spelling is taken")
	}
}
