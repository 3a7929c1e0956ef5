import java.util.Arrays;
import java.util.Scanner;
import org.bouncycastle.pqc.crypto.ntru.*;
import org.bouncycastle.pqc.crypto.ntruprime.*;
import org.bouncycastle.util.encoders.Hex;

/** Reads "SET SECRET_KEY CIPHERTEXT" from each line, and prints Bouncy Castle's shared secret. */
public class Peer {
    static byte[] decapsulate(String set, byte[] key, byte[] ciphertext) throws Exception {
        if (!set.equals("sntrup761")) {
            var parameters = (NTRUParameters) NTRUParameters.class.getField(set).get(null);
            return new NTRUKEMExtractor(new NTRUPrivateKeyParameters(parameters, key))
                    .extractSecret(ciphertext);
        }
        var parts = new SNTRUPrimePrivateKeyParameters(SNTRUPrimeParameters.sntrup761,
                Arrays.copyOfRange(key, 0, 191), Arrays.copyOfRange(key, 191, 382),
                Arrays.copyOfRange(key, 382, 1540), Arrays.copyOfRange(key, 1540, 1731),
                Arrays.copyOfRange(key, 1731, 1763));
        return new SNTRUPrimeKEMExtractor(parts).extractSecret(ciphertext);
    }

    public static void main(String[] arguments) throws Exception {
        for (var in = new Scanner(System.in); in.hasNext();) {
            byte[] secret = decapsulate(in.next(), Hex.decode(in.next()), Hex.decode(in.next()));
            System.out.println(Hex.toHexString(secret));
        }
    }
}
