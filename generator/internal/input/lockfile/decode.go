package lockfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"
	"gopkg.in/yaml.v3"

	"github.com/annals-archive/annals/generator/internal/text/yamlerror"
)

// The decoders' own errors quote the file, so these keep only the line.

func decodeJSON(text string, into any) error {
	err := json.Unmarshal([]byte(text), into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return malformed(text, lineAt(text, max(int(syntax.Offset)-1, 0)), "is not valid JSON")
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return malformed(text, lineAt(text, int(mismatch.Offset)), wrongType)
	}
	return err
}

func decodeTOML(text string, into any) error {
	_, err := toml.Decode(text, into)
	if syntax, ok := errors.AsType[toml.ParseError](err); ok {
		return malformed(text, syntax.Position.Line, "is not valid TOML")
	}
	if err != nil {
		return malformed(text, 0, wrongType)
	}
	return nil
}

// decodeYAML returns the last document. pnpm puts one about itself before that of the project.
func decodeYAML[T any](text string) (last T, err error) {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for {
		var document *T
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return last, nil
		case err != nil:
			fault, problem := yamlerror.Parse(err), "is not laid out as in a lock file"
			if fault.InBlock {
				problem = "or the block that it starts " + problem
			}
			return last, malformed(text, fault.Line, problem)
		case document != nil:
			last = *document
		}
	}
}

const (
	wrongType = "has a value of the wrong type"
	noLock    = "has nothing that a lock file has"
)

// malformed says what is wrong with a line, or with the file if line is 0.
func malformed(text string, line int, problem string) error {
	const remedy = "; mend it, or have the package manager write it again"
	if i := strings.Index("\n"+text, "\n<<<<<<< "); i >= 0 {
		return fmt.Errorf("line %d starts a merge conflict; resolve it", lineAt(text, i))
	}
	switch {
	case strings.TrimSpace(text) == "":
		return errors.New("the file is empty" + remedy)
	case line == 0:
		return errors.New("the file " + problem + remedy)
	}
	return fmt.Errorf("line %d %s%s", line, problem, remedy)
}

func lineAt(text string, offset int) int {
	return 1 + strings.Count(text[:min(offset, len(text))], "\n")
}

// newerFormat is the error for a lock file whose format came after this Annals.
type newerFormat struct{ format string }

func (n newerFormat) Error() string {
	return "its format, " + n.format + ", is newer than this Annals; update Annals, or give the releases with --from and --to"
}

// checkFormat returns a newerFormat if the first number of a lock file's format is past the newest that is known.
func checkFormat(format any, newest int) error {
	major, _, _ := strings.Cut(fmt.Sprint(format), ".")
	if n, err := strconv.Atoi(major); err == nil && n > newest {
		return newerFormat{major}
	}
	return nil
}
