package source

import (
	"fmt"
	"regexp"

	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/text/redact"
)

var plainVersion = regexp.MustCompile(`^[vV]?[0-9][\w.+!-]*$`)

// validName guards the tools' command lines, where a name could pass for an option, a path or a URL.
func validName(p ecosystem.Package) error {
	if err := p.CheckName(); err != nil {
		return fmt.Errorf("%q %w", redact.Text(p.Name), err)
	}
	return nil
}

// validVersion does the same for a version, which could pass for a range, a tag or a file.
func validVersion(text string) error {
	if _, err := version.Parse(text); err != nil || !plainVersion.MatchString(text) || ecosystem.LooksLikeFile(text) {
		return fmt.Errorf("%q is not a version; write an exact one, such as 1.2.3", redact.Text(text))
	}
	return nil
}
