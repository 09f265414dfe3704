package source

import (
	"context"
	"errors"
	"strings"
	"testing"
)

// onlyListed is a source that can only be listed.
type onlyListed struct {
	Source
	listing Listing
}

func (l onlyListed) List(context.Context) (Listing, error) { return l.listing, nil }

func TestChoose(t *testing.T) {
	untagged := Listing{Releases: []Offer{
		{Version: "0.9"}, {Version: "0.9.1"}, {Version: "6.0.0", Yanked: true}, {Version: "7.0.0"}, {Version: "7.1.0"}, {Version: "7.1.4"},
		{Version: "7.2.0"}, {Version: "7.3.0", Yanked: true}, {Version: "8.0.0"}, {Version: "9.0.0-alpha.1"},
	}}
	for wanted, want := range map[string]string{
		"latest": "8.0.0", "7": "7.2.0", "7.1": "7.1.4", "^7.1": "7.2.0", ">=7,<7.2": "7.1.4", "==7.*": "7.2.0", "6": "6.0.0",
		"0.9": "0.9", "==7.1": "7.1.0", "v7.3.0": "7.3.0", "9.0.0-alpha.1": "9.0.0-alpha.1", "5.0.0": "5.0.0",
	} {
		if got, err := Choose(t.Context(), onlyListed{listing: untagged}, wanted); err != nil || got.Version != want {
			t.Errorf("@%s gives %q, %v; want %s", wanted, got.Version, err, want)
		}
	}
	tagged := onlyListed{listing: Listing{Releases: untagged.Releases, Latest: "7.2.0"}}
	if got, _ := Choose(t.Context(), tagged, "latest"); got.Version != "7.2.0" {
		t.Errorf("the latest tag gives %s", got.Version)
	}
	held := Listing{Releases: []Offer{{Version: "1.0.0"}, {Version: "1.1.0", HeldBy: "a setting"}}, Latest: "1.1.0"}
	for wanted, want := range map[string]string{"latest": "1.0.0", "1": "1.0.0", "1.1": "1.1.0"} {
		if got, _ := Choose(t.Context(), onlyListed{listing: held}, wanted); got.Version != want {
			t.Errorf("with 1.1.0 held back, @%s gives %s", wanted, got.Version)
		}
	}
	for wanted, want := range map[string]string{"9": "choose from 0.9 to 9.0.0-alpha.1", "next": "is not a version range"} {
		if _, err := Choose(t.Context(), tagged, wanted); !errors.Is(err, ErrNoMatch) || !strings.Contains(err.Error(), want) {
			t.Errorf("@%s gives %v", wanted, err)
		}
	}
}
