package verify

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"skilltest/cmd/skilltest/internal/imported"
	"skilltest/dsl"
	"skilltest/dsl/importer"
	"skilltest/dsl/importer/hcltext"
)

// layer names a group of the report, and the suite that verify writes for it.
type layer string

const (
	unitLayer       layer = "unit tests"
	contractLayer   layer = "API contracts"
	caseLayer       layer = "test cases"
	acceptanceLayer layer = "acceptance"
)

// Source writes every layer as one spec. Covered names the criteria that need no agent.
//
// The user's cases run before the contracts, so that they find the service's data as it starts.
func (r *Run) Source(covered map[string]bool) dsl.Source {
	r.covered, r.borrowed = covered, map[string]bool{}
	r.unitTests, r.contracts, r.criteria = map[string]*app{}, map[string]*contract{}, map[string]*criterion{}
	if len(r.tasks) == 0 {
		return r.casesSource("")
	}
	var out hcltext.Block
	r.writeUnitTests(&out)
	after, cases := string(unitLayer), (*dsl.Source)(nil)
	if r.cases != nil {
		cases = new(r.casesSource(after))
		after = r.cases.Requests[len(r.cases.Requests)-1].Suite
	}
	// Apps take turns, as two may want one port. The tested one is running already.
	apps := slices.Clone(r.apps)
	if i := slices.Index(apps, r.tested); i > 0 {
		apps[0], apps[i] = apps[i], apps[0]
	}
	for _, a := range slices.DeleteFunc(apps, func(a *app) bool { return len(a.contracts()) == 0 }) {
		label := string(contractLayer)
		if len(r.apps) > 1 {
			label += " of " + importer.Label(a.name)
		}
		if a != r.tested || cases == nil {
			r.writeService(&out, a)
		}
		r.writeContracts(&out, a, label, after)
		after = label
	}
	for _, c := range r.contracts {
		r.borrowed[c.borrows] = true
	}
	r.writeAcceptance(&out)
	text, origins := out.Render()
	source := imported.Source(&importer.Spec{Doc: r.features, HCL: text, Origins: origins})
	source.Appended = cases
	return source
}

func (r *Run) casesSource(after string) dsl.Source {
	options := importer.Options{BaseURL: r.options.BaseURL, Service: r.serviceName(r.tested), After: after}
	spec := importer.Convert(r.cases.Doc, options)
	var out hcltext.Block
	r.writeService(&out, r.tested)
	text, origins := out.Render()
	spec.HCL, spec.Origins = text+spec.HCL, append(origins, spec.Origins...)
	return imported.Source(spec)
}

func (r *Run) serviceName(a *app) string {
	if hcltext.IsName(a.name) {
		return a.name
	}
	return "app_" + strconv.Itoa(slices.Index(r.apps, a)+1)
}

func (r *Run) writeService(out *hcltext.Block, a *app) {
	if r.options.BaseURL == "" {
		a.service.Write(out.Add(nil, "service", r.serviceName(a)), hcltext.String(a.service.Dir))
	}
}

func (r *Run) target(a *app) hcltext.Expr {
	if r.options.BaseURL != "" {
		return hcltext.String(r.options.BaseURL)
	}
	return hcltext.Raw("service." + r.serviceName(a) + ".url")
}

// writeUnitTests comes first: a build and a running app would get in each other's way.
func (r *Run) writeUnitTests(out *hcltext.Block) {
	suite := out.Add(r.tasks[0].Object, "suite", string(unitLayer))
	for _, a := range r.apps {
		if len(a.tasks) == 0 {
			continue
		}
		r.unitTests[string(unitLayer)+"/"+a.name] = a
		block := suite.Add(a.tasks[0].Object, "case", a.name)
		switch {
		case a.tests.Shell != "":
			var env []hcltext.Expr
			for _, name := range slices.Sorted(maps.Keys(a.tests.Env)) {
				env = append(env, hcltext.String(a.tests.Env[name]).Keyed(name))
			}
			block.Set("timeout", hcltext.String("30m")).Add(nil, "exec").
				Set("shell", hcltext.String(a.tests.Shell)).Set("dir", hcltext.String(a.dir)).Set("env", hcltext.Object(env...))
		case a.problem != "" || a.untestable != "" && !r.isCalled(a):
			block.Set("pending", hcltext.String(cmp.Or(a.untestable, a.problem)))
		default:
			block.Set("skip", hcltext.String(cmp.Or(a.untestable, noUnitTests)))
		}
	}
}
