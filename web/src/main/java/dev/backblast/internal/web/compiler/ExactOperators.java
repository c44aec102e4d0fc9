package dev.backblast.internal.web.compiler;

import dev.backblast.internal.web.jdk.JavaArithmetic;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.Instruction;
import org.teavm.model.MethodHolder;
import org.teavm.model.MethodReference;
import org.teavm.model.Program;
import org.teavm.model.Variable;
import org.teavm.model.instructions.BinaryInstruction;
import org.teavm.model.instructions.BinaryOperation;
import org.teavm.model.instructions.CastNumberInstruction;
import org.teavm.model.instructions.IntegerConstantInstruction;
import org.teavm.model.instructions.InvocationType;
import org.teavm.model.instructions.InvokeInstruction;
import org.teavm.model.instructions.LongConstantInstruction;
import org.teavm.model.instructions.NumericOperandType;

/** Makes floats, casts and division give Java's results, by way of {@link JavaArithmetic}. */
final class ExactOperators implements ClassHolderTransformer {
    /** The rest of TeaVM's library was written for JavaScript's operators. */
    private static final Set<String> OF_THE_JDK =
            Set.of("java.lang.Math", "java.lang.Double", "java.lang.Float", "java.lang.Integer", "java.lang.Long");

    private static final Set<BinaryOperation> ROUNDED =
            Set.of(BinaryOperation.ADD, BinaryOperation.SUBTRACT, BinaryOperation.MULTIPLY, BinaryOperation.DIVIDE);

    @Override
    public void transformClass(ClassHolder type, ClassHolderTransformerContext context) {
        String name = type.getName();
        if (Code.isLibrary(name) ? !OF_THE_JDK.contains(name) : name.equals(JavaArithmetic.class.getName())) {
            return;
        }
        for (MethodHolder method : type.getMethods()) {
            if (method.hasProgram()) {
                mend(method.getProgram());
            }
        }
    }

    private static void mend(Program program) {
        List<Instruction> instructions = Code.instructionsOf(program);
        Set<Variable> neverZero = new HashSet<>();
        for (Instruction instruction : instructions) {
            if (instruction instanceof IntegerConstantInstruction constant && constant.getConstant() != 0) {
                neverZero.add(constant.getReceiver());
            } else if (instruction instanceof LongConstantInstruction constant && constant.getConstant() != 0) {
                neverZero.add(constant.getReceiver());
            } else if (instruction instanceof BinaryInstruction operator) {
                mend(operator, neverZero, program);
            } else if (instruction instanceof CastNumberInstruction cast) {
                mend(cast);
            }
        }
    }

    private static void mend(BinaryInstruction operator, Set<Variable> neverZero, Program program) {
        NumericOperandType type = operator.getOperandType();
        BinaryOperation operation = operator.getOperation();
        if (type == NumericOperandType.FLOAT && ROUNDED.contains(operation)) {
            Variable wide = program.createVariable();
            operator.insertNext(call(operator, "narrow", float.class, wide, float.class, operator.getReceiver()));
            operator.setReceiver(wide);
        } else if (isWhole(type)
                && (operation == BinaryOperation.DIVIDE || operation == BinaryOperation.MODULO)
                && !neverZero.contains(operator.getSecondOperand())) {
            Class<?> whole = type == NumericOperandType.INT ? int.class : long.class;
            Variable checked = program.createVariable();
            operator.insertPrevious(call(operator, "divisor", whole, operator.getSecondOperand(), whole, checked));
            operator.setSecondOperand(checked);
        }
    }

    private static void mend(CastNumberInstruction cast) {
        Variable value = cast.getValue();
        Variable result = cast.getReceiver();
        NumericOperandType from = cast.getSourceType();
        if (cast.getTargetType() == NumericOperandType.FLOAT) {
            cast.replace(
                    from == NumericOperandType.LONG
                            ? call(cast, "toFloat", long.class, value, float.class, result)
                            : call(cast, "narrow", float.class, value, float.class, result));
        } else if (!isWhole(from) && cast.getTargetType() == NumericOperandType.INT) {
            cast.replace(call(cast, "toInt", double.class, value, int.class, result));
        } else if (!isWhole(from) && cast.getTargetType() == NumericOperandType.LONG) {
            cast.replace(call(cast, "toLong", double.class, value, long.class, result));
        }
    }

    private static boolean isWhole(NumericOperandType type) {
        return type == NumericOperandType.INT || type == NumericOperandType.LONG;
    }

    private static Instruction call(
            Instruction at, String name, Class<?> takes, Variable argument, Class<?> gives, Variable result) {
        InvokeInstruction call = new InvokeInstruction();
        call.setType(InvocationType.SPECIAL);
        call.setMethod(new MethodReference(JavaArithmetic.class, name, takes, gives));
        call.setArguments(argument);
        call.setReceiver(result);
        call.setLocation(at.getLocation());
        return call;
    }
}
