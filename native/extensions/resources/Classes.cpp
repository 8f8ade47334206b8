// Declares the resource classes. Clang's own builder gives each one what HLSL
// cannot spell: a handle, constructors and a subscript that returns a
// reference. The methods are written in HLSL, and come from an empty base
// class.

#include "extensions/resources/Classes.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/HLSLExternalSemaSource.h"
#include "clang/lib/Sema/HLSLBuiltinTypeDeclBuilder.h"

using namespace clang;
using clang::hlsl::BuiltinTypeDeclBuilder;
using llvm::dxil::ResourceKind;

namespace dxstep {

using enum ResourceKind;
using enum ResourceClassInfo::Access;

constexpr ResourceClassInfo Classes[] = {
    {"Texture1D", Texture1D, Read, "Methods1D"},
    {"Texture1DArray", Texture1DArray, Read, "Methods1DArray"},
    {"Texture2D", Texture2D, Read, "Methods2D"},
    {"Texture2DArray", Texture2DArray, Read, "Methods2DArray"},
    {"Texture2DMS", Texture2DMS, Read, "MethodsMS"},
    {"Texture2DMSArray", Texture2DMSArray, Read, "MethodsMSArray"},
    {"Texture3D", Texture3D, Read, "Methods3D"},
    {"TextureCube", TextureCube, Read, "MethodsCube"},
    {"TextureCubeArray", TextureCubeArray, Read, "MethodsCubeArray"},
    {"RWTexture1D", Texture1D, Write, "MethodsRW1"},
    {"RWTexture1DArray", Texture1DArray, Write, "MethodsRW2"},
    {"RWTexture2D", Texture2D, Write, "MethodsRW2"},
    {"RWTexture2DArray", Texture2DArray, Write, "MethodsRW3"},
    {"RWTexture2DMS", Texture2DMS, Write, "MethodsRWMS"},
    {"RWTexture2DMSArray", Texture2DMSArray, Write, "MethodsRWMSArray"},
    {"RWTexture3D", Texture3D, Write, "MethodsRW3"},
    {"FeedbackTexture2D", FeedbackTexture2D, Write, "MethodsFeedback"},
    {"FeedbackTexture2DArray", FeedbackTexture2DArray, Write,
     "MethodsFeedbackArray"},
    {"__AccelerationStructure", RTAccelerationStructure, Read, "MethodsNone"},
    {"RWByteAddressBuffer", RawBuffer, Write, "MethodsRaw"},
    {"RasterizerOrderedTexture1D", Texture1D, Ordered, "MethodsRW1"},
    {"RasterizerOrderedTexture1DArray", Texture1DArray, Ordered, "MethodsRW2"},
    {"RasterizerOrderedTexture2D", Texture2D, Ordered, "MethodsRW2"},
    {"RasterizerOrderedTexture2DArray", Texture2DArray, Ordered, "MethodsRW3"},
    {"RasterizerOrderedTexture3D", Texture3D, Ordered, "MethodsRW3"},
    {"RasterizerOrderedByteAddressBuffer", RawBuffer, Ordered, "MethodsRaw"},
};

const ResourceClassInfo *findResourceClass(StringRef Name) {
  const auto *It = llvm::find_if(
      Classes, [&](const ResourceClassInfo &C) { return C.Name == Name; });
  return It == std::end(Classes) ? nullptr : It;
}

static ResourceDimension dimensionOf(ResourceKind Kind) {
  switch (Kind) {
  case Texture1D:
  case Texture1DArray:
    return ResourceDimension::Dim1D;
  case Texture3D:
    return ResourceDimension::Dim3D;
  case TextureCube:
  case TextureCubeArray:
    return ResourceDimension::Cube;
  default:
    return ResourceDimension::Dim2D;
  }
}

template <typename T> static T *lookUp(DeclContext *Within, StringRef Name) {
  return Within->lookup(&Within->getParentASTContext().Idents.get(Name))
      .find_first<T>();
}

namespace {

class ClassSource : public HLSLExternalSemaSource {
public:
  explicit ClassSource(ExternalASTSource *Replaced) : Replaced(Replaced) {}

  void InitializeSema(Sema &S) override {
    HLSLExternalSemaSource::InitializeSema(S);
    Actions = &S;
    Namespace =
        lookUp<NamespaceDecl>(S.Context.getTranslationUnitDecl(), "hlsl");
    for (const ResourceClassInfo &Class : Classes) {
      remove(Class.Name);
      declare(Class);
    }
    remove("InterlockedAdd");
    remove("InterlockedOr");
    for (StringRef Name : {"Buffer", "RWBuffer"})
      defaultToFloat4(
          *cast<TemplateTypeParmDecl>(lookUp<ClassTemplateDecl>(Namespace, Name)
                                          ->getTemplateParameters()
                                          ->getParam(0)));
  }

  using HLSLExternalSemaSource::CompleteType;
  void CompleteType(TagDecl *Tag) override {
    // The prelude, which has the methods, is then not parsed.
    if (Actions->Diags.hasFatalErrorOccurred())
      return;
    auto *Record = dyn_cast<CXXRecordDecl>(Tag);
    if (auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Tag))
      Record = Instance->getSpecializedTemplate()->getTemplatedDecl();
    if (const ResourceClassInfo *Class = Incomplete.lookup(Record)) {
      Incomplete.erase(Record);
      define(*Record, *Class);
      return;
    }
    HLSLExternalSemaSource::CompleteType(Tag);
  }

private:
  void remove(StringRef Name) {
    const auto Found = Namespace->lookup(&Actions->Context.Idents.get(Name));
    for (NamedDecl *D : llvm::to_vector(Found))
      Namespace->removeDecl(D);
  }

  void defaultToFloat4(TemplateTypeParmDecl &Element) {
    ASTContext &AST = Actions->Context;
    Element.setDefaultArgument(
        AST, Actions->getTrivialTemplateArgumentLoc(
                 AST.getExtVectorType(AST.FloatTy, 4), {}, {}));
  }

  void declare(const ResourceClassInfo &Class) {
    ASTContext &AST = Actions->Context;
    auto *Record = CXXRecordDecl::Create(AST, TagTypeKind::Class, Namespace, {},
                                         {}, &AST.Idents.get(Class.Name));
    Record->setImplicit();
    Record->setHasExternalLexicalStorage();
    Incomplete[Record] = &Class;
    if (Class.Kind == RawBuffer) {
      Namespace->addDecl(Record);
      return;
    }

    auto *Element = TemplateTypeParmDecl::Create(
        AST, Namespace, {}, {}, /*D=*/0, /*P=*/0,
        &AST.Idents.get("element_type"), /*Typename=*/true,
        /*ParameterPack=*/false);
    defaultToFloat4(*Element);
    SmallVector<NamedDecl *, 2> Parameters{Element};
    if (Class.Kind == Texture2DMS || Class.Kind == Texture2DMSArray) {
      auto *Samples = NonTypeTemplateParmDecl::Create(
          AST, Namespace, {}, {}, /*D=*/0, /*P=*/1,
          &AST.Idents.get("sample_count"), AST.IntTy, /*ParameterPack=*/false,
          AST.getTrivialTypeSourceInfo(AST.IntTy));
      Samples->setDefaultArgument(
          AST,
          Actions->getTrivialTemplateArgumentLoc(
              {AST, AST.MakeIntValue(0, AST.IntTy), AST.IntTy}, AST.IntTy, {}));
      Parameters.push_back(Samples);
    }
    auto *Template = ClassTemplateDecl::Create(
        AST, Namespace, {}, Record->getDeclName(),
        TemplateParameterList::Create(AST, {}, {}, Parameters, {}, nullptr),
        Record);
    Record->setDescribedClassTemplate(Template);
    Template->setImplicit();
    Namespace->addDecl(Template);
  }

  /// The base's template takes the class and its element type.
  CXXBaseSpecifier methodsFor(CXXRecordDecl &Record, StringRef Name) {
    ASTContext &AST = Actions->Context;
    auto *Prelude = lookUp<NamespaceDecl>(Namespace, "__dxstep");
    // Only built-in classes have constructors, and ours calls its base's.
    for (NamespaceDecl *Part : Prelude->redecls())
      for (Decl *D : Part->decls())
        if (auto *Base = dyn_cast<ClassTemplateDecl>(D))
          if (CXXRecordDecl *Pattern =
                  Base->getTemplatedDecl()->getDefinition())
            Pattern->setIsHLSLBuiltinRecord(true);

    auto *Methods = lookUp<TemplateDecl>(Prelude, Name);
    const SourceLocation Where = Methods->getLocation();
    QualType Element = AST.UnsignedIntTy;
    if (ClassTemplateDecl *Template = Record.getDescribedClassTemplate())
      Element = AST.getTypeDeclType(
          cast<TypeDecl>(Template->getTemplateParameters()->getParam(0)));
    TemplateArgumentListInfo Arguments(Where, Where);
    for (QualType Ty : {QualType(AST.getCanonicalTagType(&Record)), Element})
      Arguments.addArgument(
          Actions->getTrivialTemplateArgumentLoc(Ty, {}, Where));
    const QualType Base = Actions->CheckTemplateIdType(
        ElaboratedTypeKeyword::None, TemplateName(Methods), Where, Arguments,
        /*Scope=*/nullptr, /*ForNestedNameSpecifier=*/false);
    Actions->isCompleteType(Where, Base);
    return {Where,
            /*V=*/false,
            /*BC=*/true, AS_public, AST.getTrivialTypeSourceInfo(Base, Where),
            {}};
  }

  void define(CXXRecordDecl &Record, const ResourceClassInfo &Class) {
    BuiltinTypeDeclBuilder Builder(*Actions, &Record);
    const CXXBaseSpecifier Methods = methodsFor(Record, Class.Methods);
    const CXXBaseSpecifier *Bases[] = {&Methods};
    Record.setBases(Bases, 1);

    const auto View =
        Class.Allows == Read ? ResourceClass::SRV : ResourceClass::UAV;
    const bool IsROV = Class.Allows == Ordered;
    if (Class.Kind == RawBuffer) {
      Builder
          .addBufferHandles(View, IsROV, /*RawBuffer=*/true,
                            /*HasCounter=*/false, AS_public)
          .addByteAddressBufferLoadMethods()
          .addByteAddressBufferStoreMethods()
          .addGetDimensionsMethodForBuffer();
    } else {
      const ResourceDimension Dimension = dimensionOf(Class.Kind);
      const bool IsArray = Class.Name.ends_with("Array");
      Builder.addTextureHandle(View, IsROV, IsArray, Dimension, AS_public);
      if (Dimension != ResourceDimension::Cube && !isFeedback(Class.Kind) &&
          Class.Kind != RTAccelerationStructure)
        Builder.addArraySubscriptOperators(Dimension, IsArray);
    }
    Builder.addDefaultHandleConstructor()
        .addCopyConstructor()
        .addCopyAssignmentOperator()
        .addStaticInitializationFunctions(/*HasCounter=*/false)
        .completeDefinition();
  }

  /// Declarations made before this source took over still point at that one.
  IntrusiveRefCntPtr<ExternalASTSource> Replaced;
  Sema *Actions = nullptr;
  NamespaceDecl *Namespace = nullptr;
  llvm::DenseMap<CXXRecordDecl *, const ResourceClassInfo *> Incomplete;
};

} // namespace

void addResourceClasses(Sema &S) {
  S.Context.setExternalSource(
      llvm::makeIntrusiveRefCnt<ClassSource>(S.Context.getExternalSource()));
}

} // namespace dxstep
