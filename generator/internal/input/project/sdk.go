package project

import (
	"encoding/json"
	"path"

	"github.com/BurntSushi/toml"

	"github.com/annals-archive/annals/generator/internal/input/repo"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
)

// SDK is a provider's package that is kept in the repository, as `pulumi package add` leaves one. Its files are no part of a
// program.
type SDK struct {
	ecosystem.Package
	Import   string
	Version  string
	Provider string // its Pulumi name, which is its key under packages
	Folder   string
}

// plugin is the part of a generated SDK that tells Pulumi which provider it is for.
type plugin struct {
	Resource         bool
	Name             string
	Parameterization struct{ Name string }
}

func (p plugin) provider() string {
	if p.Parameterization.Name != "" {
		return p.Parameterization.Name
	}
	return p.Name
}

// findSDKs returns all that a tree has. A hand-written package can have the same marks, so a generator's utilities must be
// there too.
func findSDKs(tree *repo.Tree) []SDK {
	var sdks []SDK
	for _, name := range tree.Paths {
		var sdk SDK
		switch path.Base(name) {
		case "utilities.ts", "utilities.js":
			sdk = nodeSDK(tree, path.Dir(name))
		case "_utilities.py":
			sdk = pythonSDK(tree, path.Dir(name))
		}
		if last := len(sdks) - 1; sdk.Name != "" && (last < 0 || !repo.Holds(sdks[last].Folder, sdk.Folder)) {
			sdks = append(sdks, sdk)
		}
	}
	return sdks
}

func nodeSDK(tree *repo.Tree, dir string) SDK {
	var manifest struct {
		Name, Version string
		Pulumi        plugin
	}
	text, _ := tree.Text(path.Join(dir, "package.json"))
	if json.Unmarshal([]byte(text), &manifest) != nil || !manifest.Pulumi.Resource || FileIn(tree, dir) != "" {
		return SDK{}
	}
	return SDK{
		Package: ecosystem.Package{Ecosystem: ecosystem.NPM, Name: manifest.Name}, Import: manifest.Name, Version: manifest.Version,
		Provider: manifest.Pulumi.provider(), Folder: dir,
	}
}

func pythonSDK(tree *repo.Tree, module string) SDK {
	var marks plugin
	text, _ := tree.Text(path.Join(module, "pulumi-plugin.json"))
	if json.Unmarshal([]byte(text), &marks) != nil || !marks.Resource {
		return SDK{}
	}
	sdk := SDK{Import: path.Base(module), Provider: marks.provider(), Folder: path.Dir(module)}
	var manifest struct {
		Project struct{ Name, Version string }
	}
	text, _ = tree.Text(path.Join(sdk.Folder, "pyproject.toml"))
	_ = toml.Unmarshal([]byte(text), &manifest) // older generators write only a setup.py
	sdk.Package = ecosystem.Package{Ecosystem: ecosystem.PyPI, Name: sdk.Import}.Normalised()
	if ecosystem.NormalisePyPI(manifest.Project.Name) == sdk.Name {
		sdk.Version = manifest.Project.Version
	} else {
		sdk.Folder = module // what is beside it may be a program
	}
	return sdk
}

// Files returns the SDK's files, by their paths in a package of it.
func (s SDK) Files(tree *repo.Tree) (map[string]string, error) {
	root := s.Folder
	if s.Ecosystem == ecosystem.PyPI && tree.Has(path.Join(root, "_utilities.py")) {
		root = path.Dir(root)
	}
	files := map[string]string{}
	for _, name := range tree.Below(s.Folder) {
		if !tree.Has(name) {
			continue
		}
		data, err := tree.Data(name)
		if err != nil {
			return nil, err
		}
		files[repo.PathFrom(root, name)] = string(data)
	}
	return files, nil
}
