package ecosystem

import (
	"path"
	"slices"

	"github.com/annals-archive/annals/generator/internal/model/api"
)

// Language is one in which Annals reads programs.
type Language struct {
	ID       api.Language
	Registry *Registry // from which its programs import packages
	Endings  []string  // of its source files
	// MainFiles are where a Pulumi program starts, unless its project file says otherwise.
	MainFiles []string
	// Keywords says that a call takes each input as an argument of its own, and not all of them in one object.
	Keywords bool
}

// The rows of Languages.
var (
	// TypeScript stands for JavaScript too.
	TypeScript = &Language{
		ID: api.TypeScript, Registry: npm,
		Endings:   []string{".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"},
		MainFiles: []string{"index.ts", "index.js"},
	}
	Python = &Language{
		ID: api.Python, Registry: pypi,
		Endings: []string{".py"}, MainFiles: []string{"__main__.py"}, Keywords: true,
	}
)

// Languages is the table of languages.
var Languages = []*Language{TypeScript, Python}

// LanguageOf returns the language that an API was read from, or nil if programs are not written in it.
func LanguageOf(id api.Language) *Language {
	return findLanguage(func(l *Language) bool { return l.ID == id })
}

// LanguageOfPackages returns the language that imports an ecosystem's packages, or nil.
func LanguageOfPackages(id ID) *Language {
	return findLanguage(func(l *Language) bool { return l.Registry.ID == id })
}

// LanguageOfFile returns the language of a source file, or nil if the file is none.
func LanguageOfFile(name string) *Language {
	return findLanguage(func(l *Language) bool { return slices.Contains(l.Endings, path.Ext(name)) })
}

func findLanguage(fits func(*Language) bool) *Language {
	if i := slices.IndexFunc(Languages, fits); i >= 0 {
		return Languages[i]
	}
	return nil
}
