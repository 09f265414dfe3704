package resolve

import (
	"cmp"
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/annals-archive/annals/generator/internal/input/repo"
)

// tsconfig is what a tsconfig.json says of imports, with those that it extends. Its paths start at the top of the tree.
type tsconfig struct {
	baseURL, outDir, rootDir string
	paths                    map[string]any
	pathsDir                 string // of the file that has them
	// unread is a file of the chain that is broken or missing, and may have had aliases.
	unread string
}

// readConfigs returns those in a folder, tsconfig.json first. Which of the others is in use cannot be told.
func (n *Node) readConfigs(dir string) (configs []*tsconfig) {
	names := []string{path.Join(dir, "tsconfig.json"), path.Join(dir, "jsconfig.json")}
	for _, name := range n.Tree.In(dir) {
		if matched, _ := path.Match("tsconfig.*.json", path.Base(name)); matched {
			names = append(names, name)
		}
	}
	for _, name := range names {
		if n.Tree.Has(name) {
			c := &tsconfig{}
			n.addConfig(c, dir, []string{name})
			configs = append(configs, c)
		}
	}
	return configs
}

// addConfig applies the last file of a chain, each of which extends the next. dir is that of the first.
func (n *Node) addConfig(c *tsconfig, dir string, chain []string) {
	const longestChain = 16
	file := chain[len(chain)-1]
	var stated struct {
		Extends         any
		CompilerOptions struct {
			BaseURL, OutDir, RootDir string
			Paths                    map[string]any
		}
	}
	text, readErr := n.Tree.Text(file)
	data, err := hujson.Standardize([]byte(cmp.Or(strings.TrimSpace(text), "{}") + "\n"))
	if readErr != nil || err != nil || json.Unmarshal(data, &stated) != nil || len(chain) > longestChain {
		c.unread = file
		return
	}
	for _, name := range leaves(stated.Extends, "*") {
		if base := n.extended(path.Dir(file), name); base != "" && !slices.Contains(chain, base) {
			n.addConfig(c, dir, append(slices.Clip(chain), base))
		}
	}
	options := stated.CompilerOptions
	for field, value := range map[*string]string{&c.baseURL: options.BaseURL, &c.outDir: options.OutDir, &c.rootDir: options.RootDir} {
		if value != "" {
			*field = inConfig(dir, path.Dir(file), value)
		}
	}
	if options.Paths != nil {
		c.paths, c.pathsDir = options.Paths, path.Dir(file)
	}
}

// inConfig returns a path that a setting gives, from root unless it names configDir.
func inConfig(configDir, root, name string) string {
	if rest, ok := strings.CutPrefix(name, "${configDir}"); ok {
		return path.Join(configDir, rest)
	}
	return path.Join(root, name)
}

// extended returns the file that extends names. It is "" in a package from a registry, which cannot know the repository's paths.
func (n *Node) extended(dir, name string) string {
	full := path.Join(dir, name)
	if !strings.HasPrefix(name, ".") {
		pkg := inPackageNamed(name).Package
		folder, _ := n.packageFolder(dir, pkg)
		if folder == "" {
			return ""
		}
		full = path.Join(folder, name[len(pkg):])
	} else if strings.Contains(name, "node_modules/") {
		return ""
	}
	return cmp.Or(firstFile(n.Tree, full, full+".json", path.Join(full, "tsconfig.json")), full)
}

// aliased resolves a name by paths and baseUrl. isAlias says that the settings claim the name, or may do.
func (n *Node) aliased(dir, module string) (found Target, isAlias bool) {
	folders := repo.Upwards(dir)
	if !slices.ContainsFunc(folders, func(around string) bool { return len(n.configsIn(around)) > 0 }) {
		// Shared code is compiled with the settings of the project that imports it.
		for _, p := range n.Projects {
			if !repo.Holds(path.Dir(p.File), dir) && !repo.Holds(n.Tree.Under, dir) {
				folders = append(folders, p.Main)
			}
		}
	}
	for _, around := range folders {
		for _, c := range n.configsIn(around) {
			names := mapped(c.paths, module)
			isAlias = isAlias || len(names) > 0 && !slices.Equal(names, leaves(c.paths["*"], module))
			if c.baseURL != "" {
				names = append(names, module)
			}
			for _, name := range names {
				target := n.at(inConfig(around, cmp.Or(c.baseURL, c.pathsDir), name))
				// Types alone stand beside a package, and do not replace it.
				if target.found() && !strings.HasSuffix(target.File, ".d.ts") && !strings.HasPrefix(target.Package, "@types/") {
					return target, true
				}
			}
			if c.unread != "" && !isBuiltIn(module) {
				isAlias, found.Missing = true, "which may be an alias in "+n.Tree.Shown(c.unread)+"; that file is missing or is not valid JSON"
			}
		}
	}
	return found, isAlias
}

// isBuiltIn reports whether a module is one of those of Node.js that programs commonly import without "node:".
func isBuiltIn(module string) bool {
	const common = " assert buffer child_process crypto dns events fs http https net os path process readline stream url util zlib "
	return strings.Contains(common, " "+inPackageNamed(module).Package+" ")
}
