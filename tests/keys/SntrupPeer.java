import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import org.bouncycastle.pqc.crypto.ntruprime.*;
import org.bouncycastle.pqc.crypto.util.*;

/** Decapsulates "ct" with the DER file "key", encapsulates to "key.der", and writes both keys anew. */
public class SntrupPeer {
    static byte[] read(String name) throws Exception {
        return Files.readAllBytes(Path.of(name));
    }

    static void write(String name, byte[] data) throws Exception {
        Files.write(Path.of("their-" + name), data);
    }

    public static void main(String[] arguments) throws Exception {
        var key = (SNTRUPrimePrivateKeyParameters) PrivateKeyFactory.createKey(read("key"));
        var publicKey = PublicKeyFactory.createKey(read("key.der"));
        write("received", new SNTRUPrimeKEMExtractor(key).extractSecret(read("ct")));
        var made = new SNTRUPrimeKEMGenerator(new SecureRandom()).generateEncapsulated(publicKey);
        write("ct", made.getEncapsulation());
        write("sent", made.getSecret());
        write("key", PrivateKeyInfoFactory.createPrivateKeyInfo(key).getEncoded());
        write("key.der", SubjectPublicKeyInfoFactory.createSubjectPublicKeyInfo(publicKey).getEncoded());
    }
}
