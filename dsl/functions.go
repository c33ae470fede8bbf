package dsl

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// FunctionNames lists every function that a spec may call.
func FunctionNames() []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(standardFunctions())), maps.Keys(dataFunctions()))
	slices.Sort(names)
	return names
}

var standardFunctions = sync.OnceValue(func() map[string]function.Function {
	return map[string]function.Function{
		"abs": stdlib.AbsoluteFunc, "ceil": stdlib.CeilFunc, "floor": stdlib.FloorFunc, "log": stdlib.LogFunc,
		"max": stdlib.MaxFunc, "min": stdlib.MinFunc, "parseint": stdlib.ParseIntFunc, "pow": stdlib.PowFunc,
		"signum": stdlib.SignumFunc,

		"chomp": stdlib.ChompFunc, "format": stdlib.FormatFunc, "formatlist": stdlib.FormatListFunc,
		"indent": stdlib.IndentFunc, "join": stdlib.JoinFunc, "lower": stdlib.LowerFunc, "regex": stdlib.RegexFunc,
		"regexall": stdlib.RegexAllFunc, "split": stdlib.SplitFunc, "strrev": stdlib.ReverseFunc,
		"substr": stdlib.SubstrFunc, "title": stdlib.TitleFunc, "trim": stdlib.TrimFunc,
		"trimprefix": stdlib.TrimPrefixFunc, "trimspace": stdlib.TrimSpaceFunc, "trimsuffix": stdlib.TrimSuffixFunc,
		"upper": stdlib.UpperFunc, "formatdate": stdlib.FormatDateFunc, "timeadd": stdlib.TimeAddFunc,

		"chunklist": stdlib.ChunklistFunc, "coalescelist": stdlib.CoalesceListFunc, "compact": stdlib.CompactFunc,
		"concat": stdlib.ConcatFunc, "contains": stdlib.ContainsFunc, "distinct": stdlib.DistinctFunc,
		"element": stdlib.ElementFunc, "flatten": stdlib.FlattenFunc, "keys": stdlib.KeysFunc,
		"merge": stdlib.MergeFunc, "reverse": stdlib.ReverseListFunc, "slice": stdlib.SliceFunc,
		"sort": stdlib.SortFunc, "values": stdlib.ValuesFunc, "zipmap": stdlib.ZipmapFunc,
		"setintersection": stdlib.SetIntersectionFunc, "setsubtract": stdlib.SetSubtractFunc,
		"setunion": stdlib.SetUnionFunc,

		"tolist": stdlib.MakeToFunc(cty.List(cty.DynamicPseudoType)),
		"tomap":  stdlib.MakeToFunc(cty.Map(cty.DynamicPseudoType)), "toset": stdlib.MakeToFunc(cty.Set(cty.DynamicPseudoType)),

		"try": tryfunc.TryFunc, "can": tryfunc.CanFunc,

		// cty's functions of these names differ from Terraform's, or have no bound.
		"coalesce": overCty(1, -1, coalesce), "length": overCty(1, 1, length), "lookup": overCty(2, 3, lookup),
		"replace": overCty(3, 3, replace), "setproduct": overCty(2, -1, setProduct),
	}
})

// overCty makes a function of minArgs to maxArgs (-1: any number of) known arguments of any type.
func overCty(minArgs, maxArgs int, run func(args []cty.Value) (cty.Value, error)) function.Function {
	anything := function.Parameter{Name: "value", Type: cty.DynamicPseudoType, AllowNull: true, AllowDynamicType: true, AllowMarked: true}
	spec := &function.Spec{
		Params: slices.Repeat([]function.Parameter{anything}, minArgs),
		Type:   function.StaticReturnType(cty.DynamicPseudoType),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			if maxArgs >= 0 && len(args) > maxArgs {
				return cty.NilVal, errors.New("too many arguments")
			}
			return run(args)
		},
	}
	if maxArgs != minArgs {
		spec.VarParam = &anything
	}
	return function.New(spec)
}

func coalesce(args []cty.Value) (cty.Value, error) {
	for _, arg := range args {
		if !arg.IsNull() && !arg.RawEquals(cty.StringVal("")) {
			return arg, nil
		}
	}
	return cty.NilVal, errors.New("every argument is null or empty")
}

func length(args []cty.Value) (cty.Value, error) {
	switch value := args[0]; {
	case value.Type() == cty.String:
		return stdlib.Strlen(value)
	case value.IsNull() || !value.CanIterateElements():
		return cty.NilVal, errors.New("the argument must be a string or a collection")
	default:
		return value.Length(), nil
	}
}

func lookup(args []cty.Value) (cty.Value, error) {
	key, err := convert.Convert(args[1], cty.String)
	kind := args[0].Type()
	switch {
	case err != nil || key.IsNull() || args[0].IsNull() || !kind.IsObjectType() && !kind.IsMapType():
		return cty.NilVal, errors.New("it takes a map and a key")
	case kind.IsObjectType() && kind.HasAttribute(key.AsString()):
		return args[0].GetAttr(key.AsString()), nil
	case kind.IsMapType() && args[0].HasIndex(key).True():
		return args[0].Index(key), nil
	case len(args) == 3:
		return args[2], nil
	}
	return cty.NilVal, errors.New("there is no key " + quoted(key.AsString()))
}

// replace takes a search string between slashes as a regular expression.
func replace(args []cty.Value) (cty.Value, error) {
	for i := range args {
		var err error
		if args[i], err = convert.Convert(args[i], cty.String); err != nil || args[i].IsNull() {
			return cty.NilVal, errors.New("it takes three strings")
		}
	}
	if search := args[1].AsString(); len(search) > 1 && strings.HasPrefix(search, "/") && strings.HasSuffix(search, "/") {
		return stdlib.RegexReplace(args[0], cty.StringVal(search[1:len(search)-1]), args[2])
	}
	return stdlib.Replace(args[0], args[1], args[2])
}

func setProduct(args []cty.Value) (cty.Value, error) {
	size := 1
	for _, arg := range args {
		if !arg.IsNull() && arg.CanIterateElements() {
			if size *= arg.LengthInt(); size > MaxCases {
				return cty.NilVal, errors.New("the product has more elements than a run may have cases")
			}
		}
	}
	return stdlib.SetProduct(args...)
}
