//go:build unix

package source

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
)

func TestProviderNeedsAToolAndMayNotHang(t *testing.T) {
	from, err := New(Spec{Package: ecosystem.Package{Ecosystem: ecosystem.Terraform, Name: "acme/acme"}})
	if err != nil {
		t.Fatal(err)
	}
	tools := t.TempDir()
	t.Setenv("PATH", tools)
	_, err = from.List(t.Context())
	wantError(t, err, "neither tofu nor terraform is on the PATH")

	const standIn = "#!/bin/sh\ncase $1 in\nversion) echo '{\"terraform_version\": \"1.11.5\"}' ;;\nproviders) exec sleep 600 ;;\nesac\n"
	if err := os.WriteFile(filepath.Join(tools, "tofu"), []byte(standIn), 0o755); err != nil {
		t.Fatal(err)
	}
	defer func(usual time.Duration) { maxProviderRun = usual }(maxProviderRun)
	maxProviderRun = 50 * time.Millisecond
	_, err = from.Fetch(t.Context(), Pin("1.0.0"), t.TempDir())
	wantError(t, err, "it gave tofu no schema in time")
}
