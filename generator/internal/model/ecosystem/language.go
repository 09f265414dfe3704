package ecosystem

import (
	"path"
	"slices"

	"github.com/annals-archive/annals/generator/internal/model/api"
)

// Language is one in which Annals reads programs.
type Language struct {
	ID           api.Language
	Registry     *Registry // from which its programs import packages
	Endings      []string  // of its source files
	Notebook     string    // the ending of files that hold its source within JSON
	Interpreters []string  // one of which a script with no ending names in its #! line
	Runtimes     []string  // its names in a Pulumi project file
	// Keywords says that a call takes each input as an argument of its own, and not all of them in one object.
	Keywords bool
}

// The rows of Languages.
var (
	// TypeScript stands for JavaScript too.
	TypeScript = &Language{
		ID: api.TypeScript, Registry: npm,
		Endings:      []string{".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"},
		Interpreters: []string{"node", "tsx", "bun", "deno"}, Runtimes: []string{"nodejs", "bun"},
	}
	Python = &Language{
		ID: api.Python, Registry: pypi,
		Endings: []string{".py"}, Notebook: ".ipynb", Interpreters: []string{"python", "uv run"},
		Runtimes: []string{"python"}, Keywords: true,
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

// LanguageOfRuntime returns the language of a Pulumi project, or nil if its programs are not read.
func LanguageOfRuntime(runtime string) *Language {
	return findLanguage(func(l *Language) bool { return slices.Contains(l.Runtimes, runtime) })
}

func findLanguage(fits func(*Language) bool) *Language {
	if i := slices.IndexFunc(Languages, fits); i >= 0 {
		return Languages[i]
	}
	return nil
}

// UnreadLanguage is one in which Annals reads the versions of a program's providers, and not the program.
type UnreadLanguage struct {
	Title     string
	Runtime   string // its name in a Pulumi project file
	Ecosystem ID
	Endings   []string // of its source files, which name a package only to import it
	// ProviderPrefix starts the name of each provider's package that Pulumi publishes.
	ProviderPrefix string
}

// UnreadLanguages is the table of those.
var UnreadLanguages = []*UnreadLanguage{
	{Title: "Go", Runtime: "go", Ecosystem: Go, Endings: []string{".go"}, ProviderPrefix: "github.com/pulumi/pulumi-"},
	{Title: ".NET", Runtime: "dotnet", Ecosystem: NuGet, Endings: []string{".cs", ".fs", ".vb"}, ProviderPrefix: "Pulumi."},
	{Title: "Java", Runtime: "java", Ecosystem: Maven, Endings: []string{".java", ".kt", ".scala"}, ProviderPrefix: "com.pulumi"},
}

// FindUnreadLanguage returns the first of UnreadLanguages that fits, or nil.
func FindUnreadLanguage(fits func(*UnreadLanguage) bool) *UnreadLanguage {
	if i := slices.IndexFunc(UnreadLanguages, fits); i >= 0 {
		return UnreadLanguages[i]
	}
	return nil
}
