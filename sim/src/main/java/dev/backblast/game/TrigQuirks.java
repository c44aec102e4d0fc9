package dev.backblast.game;

import java.util.Base64;
import java.util.BitSet;

/**
 * Where Java's strict functions are a last bit off what {@link ExactTrig} works out, for every angle of up to 16 bits.
 * The tests' {@code QuirkFinder} prints the table, by comparing the two.
 */
final class TrigQuirks {
    /** The angles in a turn. The borders between angles, of this many bits or fewer, are half as far apart. */
    static final int STEPS = 1 << Fixed.MAX_ANGLE_BITS;

    /** Each byte moves on by its value through the indexes, and marks the one that it reaches unless it is 255. */
    private static final String GAPS = """
            ////lTa4Jv8PeP//SHULGJQyDw04//8iCvYFN1U1Zk4wJXAULgUP8SJpDJ2FVQVTOzkBEDIDJRpYD3sOBQEoRhYCDgEXEnIgJgIMJicjPBQC
            ORg7CRoqEQ5MSgEFO1wXHCtjPQUMLTgHKzFJCRwpCCkyGQgpA2gVMWUoLAhAEwg1DAgSLQ2xSmABDwkkT0EWCjAQHylNCAgUERY1SAc5GTMM
            TDADFDo5MS5fNgMKLgUNGw0TDQk7GjIGBiYDfC4cCBQTBQQBCgMMDCgHLBMHBRkKDBURBBEDAycHEggyBwYBCRYHCwERBAYCDTMYDAQkDiM1
            AhgnAglAAgoMGykcJloUDgoIDl4sChQGDh4yDiQEQDEjBRsKHAIGGBs7JgwuCwMkSC0KHQQKEg0CLQIHDAQaDwkCCwMgAQwrBTofAwMOBQsG
            BxgCVwgIHSsHBCABDwkGDDApEwEZExkLDwQBGAoNGgMLBQQXIwciFQQBYw4DHAVCBV4oDCcrFRQSGkwJEi4QCAETBx8TEwExGSUuDQwEGgUO
            EA0BARQoFgICHhIGFhsLEgEJBQMFAQoCAQgCDgYCAwwKFRQGAQQHFQIECQEKCwYFAgsJAQMFBQwCCAIKGgYXDRYICgIfEQEBAgECAQ4WGQcE
            EAYCFAUVFAYCCiIHEAYDBgQOAggKAwENDAMQCAoGFhoCAgcREgciBgEGAhMVDQ0NBxIMBwwJIgwMJQQMBwEGAzIYAwMCEwUEEgwDCRMPBBAN
            AwgCAQ4DEAYWCgoIDgdGCwgNBgMRAwMPCg0NBggFAgoBARIFBAELCgsHDB0VGSMJCgkFAwQDAQUECgoEEBALAwQCAg4BAgUHBwUDCAQEDB4G
            AgYWChAYIAcJDBANAxAUEQoFBgEBCgUIJwMFByELDRsIAzQRCwsBBw8CDhICAgQDAQQBARACAgsNCAIOCgYIEg4IKSUCAgEUAREJAgIGDjMF
            AQEYEgYTDgMGFSUEAxcREQwQEBAUHAIBGxAdDRgOFx0MChAHAwIGEAwIBQgDAQghCRMGDwMFDxMHAQ8QBQcFCgsglgwWZRE0DwUUJBcECwwQ
            DAcVBCAMJQUDISQiAgMBDAUWAggCGAcGBwYNJBEJCREICTUcCSMDKyRGJQ8eH0UCGEAMFAwSBiUfA3gNBUwkERwKCAoWLBwpFwoCWgkxCQcO
            BwEpBCsSBx4FBAQEEBArVy4uDFAhBAs0FCQLDBoOGRIELlAgBgkrFggFJAkLDSIJDAYIGhkNAykJUg0iEiEOCAEGFBQaDQkBKQYLGRgJAxsi
            FwQKQxMGNR0EFxkDCBlWmRMtCnAVMFIHBAYCOgYeGj8hCTEpF0ocIRc9BxQQT3tQGgQRAwYDEz8WFw4GFioUFwUEFgY7AgkCXw5gMRITARIY
            Of8ARgsXb5AOChJmYi+WCA5OBBAlBQ5WDgYOGRdSLQMWvEwsIq4zPy8hA3v/Wa8NOHYHN0EGJiRJ9VwzWSogbkQGDI87ZT6aMXI1VWgCgmok
            MBaaov+fCP////////8Z/8bIJf8NSrgUgBuL1AQ6QjwOE6U9Kv+WQLxSByGqjMbNbGCuPwcGpipLiQQqNG1xCAoWvgoYDxRVHB1eRQIDBTA6
            OwtOAh83FAQuAl4s0TycFBQzXj0EKkQODwtBBAsoFAkmBQUCMwoMAjsrFbsMGXQILjQLC0JYFgQWaAeSPAYxICaEdwczDhJjZxUEBhQaGx5F
            BTEUCBQfBRU2BAgEGBEeUDgEBwcFCR01HAgFHRMWBXoTBAQHAhYQBAsGDwc8ARYIPB0LDy8CCBATFBwJFgE1PhMNAgQEDSwLFAgICxUoBB0b
            KAoQegIQAi4MMgIMHCYoBQUBbQYOExoOBBtGBgoEExUKDwYOAxY5CggCARAKIAIEEQw7CQcBDy4HEx4MXhcfAxcMESABERsMAR0EGwkCCgYz
            HQwNEAkIAwMWGh0GByYmByIUCRsBFAMtNAIMFiYTDg0HDw0FFjIHYgwLKhA9BQYFBAcBYB8EHw0BHQwENycQEAZACAIKFhcOAQESEQIFAQoE
            ChoSBhkDBgEPDgQECgIDAQ4KHgwCKAIEAgQYAw0GBAsfAQUeBhITGwIbAQsLIAYBBgEJEhEuAgcCAhEZGAcEDAYOBAQFAgYEEgYdCQECBBoJ
            AQgqDycGBg8DDgIPDQcKIw0JBgMFAyARBREGBQcSDQMLAwgCAgsTAgQODgICBQMHDBEWBwMdBAgHAgISFAYGBQQFBAQCDAEJBBwBBQgEDgYF
            CxICCwcEBgEBBQcRAQoLBB4XBS8EBQ0XEAYCAQEYIAwBEAEPCgkJAwwQBhgCCwkHAwYYBAQjAwwFBRYDEAEEAQMJDwQPBR8DAggmCQEHDQkK
            CwsGAQcCBAQJAgIMBQMOCgIIBwINFgISBQEHCgEGGQ8DBg0WGwUDLR0XAQUWBBcFARYHAQ0CDAkbBSYNDgQQEhAKAhICEAQIAhEDDgoFFQgI
            MgwECgQGDBgEEgEOCAUaCAgUCAYRDAcaDwEUEAoFKAkCGhBYBwUGJQ8CCAoZCzIUAQMqLwEqCgwVDwIGRxkOAgEOIQgGAx4XBBAXCQgoFgIM
            Ah0pO0EEBgguASINAQwDIQYcBwMJIhEWPykJBhEJHA0SHgUNGREGBTIHBQQXQRAMCwoODwIKAiAKCAMvIyMOCxYOCAwfDCUFDwkXTQ4CFgMF
            VhEICAMFDwIUKxUIRgQQExVeEA4IAgMmCwsPBQQCBD0SDCASAhoGCh40Eh0PEDQkFQQXBAIEQgQ3AQ4+Bg8tEBQWAxwTBikyEA0pTQkCGRoV
            FBRKtAcSPgoXHWsTEScJHAMeGSstTxUHDzcWEElaJBdIHggcCwg8WAcYDy8IAiQOCgULByYbF08ROxMqBhQ8NyQTD0A+JwkWJmU9BAtKIEUC
            GFUSE79NnjpFFx5yEzpXBngfIQXlPCgKwgg+CgoPCQ4MBgo+IgQuS/8GpQouHjk85CCXCz9OPw4zRxdWCk3CsyZiAY1sC081OSJQJf9Eov9z
            /7n/////////9/8Javf/ATGkjhwOKFcdIFSSPiISZKZXFiciBjyQTBgoNI7FDRpOCYqaTj8xIiQEL2UcVYQCKaxAMkwGB00XE04xFSJcFoYQ
            GEAKB3UGNiQaFiERjwVtCIRFKRwOBtsNcwehKC4WQBULLQEIMg0RBWUjFAEfEgFEHhFEIU0KA2UHA3cTHjYDQwoNBhkXCH9AB58ZEBw1LQRh
            AhgCAQYORxEQDSlAFhIUBBE0ECkIBQZYCA8JDyocPQccWBMBHxsBORAUFisBAxEBBAsdDQwCAiATDQQjCA4OCAcUJAIBCAogH9ISPEAQHVAJ
            LwMODxEKGBI9CwYEGAQQFApgbBMlHRUBBAoEEgYBIRISGgMLNwQIGg0NBREfTRsPFAQKRgIQEQQZOAgEDhYTAQoJDw4JEwwKFBwDBzIYCx8y
            EwwEHQEMBCweDQUZBBMdDhgsFh8IFhIGCygKHBYJBQwFFAsIHAcgAQ4aKQkCIwEJAyM7CgYTDwwCCg0iCAgRBwMSAkIBGA8VGgMQCz4EKAws
            LwNNGCIKCBAQGwEEFhscFRMBGQMDAQIIBAMFDgYOBBIODAINLwwWDQkGCAgIDwYlCQEMAQ8ICw0mDgoILQ8ECAIFGAQBBwMBAw0DBAIdBQEI
            BgMEDQoPCQIPAgYJDwMBCg4bGQQQCBgQDQUFBQMBAhIMDAYQDAYCIAMDEwYDFAISEgIEEAwdDxMMDxYCIxILBicBIB0SCgQGARYEDQQCDhEX
            AxIJBBQiCCUFAgQDFwoNAR8TAwMgDwoDEw0BGgUMBQMEFAgXCwsnBgIKBAIGBQUNEgUFBQEVAwMGAQsCHiMLHwEMAQMfBQMEBAkJFwUJBhYe
            AgQCHhAdBAwDEAQOAgwQAgQJLxUBChMDCxMFIxEBChYMBhwCBQYHFhAUBQ0FBAkRIQUBEw8fNkkOBQUCAwscGQUIAgYzQAgYAw4yFw0uVgUL
            DgMGKEEHAxsPBRcEBgwFCwMLBggUMgEJCg4ODBEHAjoBAw4iEBAIASsJIgoEEwxLDwwEAw8ECgUCEDkYDwYINAMBBRQFAwYLGhUOAgYNWl8Y
            ZgMMBAcKBhUjAgghGxAVXQoNFRYIDAIMHBkkDQEFDiIPAQQmJDwSFx8ZNQQDIwwUISIBDARNEQQmEAQSECwMDAQRDQocHAcQBwwRCAEXFggL
            AgoWDCcREgIDHT8WAhUTFRsBBwQLCA4XBygSGDcVFBobBzYeHQINEh4LGTILKzIBFBsBPHArIA4QFBwUQBcLjDgBUSANKDEnRQ08Cy4eaxA/
            GgxGDCwfGxg2Rn0lMCIBNQoCBy8fTwIDTwkZFE4JBw48FBYHTxsGARhgC/8QMwtYLw4cIi5CJBQJLnAlew2VRDELUQsSBicsEUQkKQdmUBYu
            AQgGuSRUfDGbiAWwjyEzPC0FHwkDG40KNYUKZpweQnxIjp2FJD0LajkXVmY0DOhGSIq2/8v/////////3/9bLDbrrYRmVnUXcEMHLB7EFiTI
            EwsTJ2wDMqwLGhYCLrAMJAmVC0EtGThaJ1gYMh0SBl8RHgk2VkvlBioaFBkLGAwSHC4MiCQkGJZSKBAsAkQBPRajBTEKBgowVl4eDBOZBx8Z
            CRAEAhsdCw1MLBw9CCoTQgFcFwsra3hIAhQOCQJKEBAWCQUrAi9ZAwdDCWZoFUQBHSQiei4fAgYUQVMFDxUjEiMMBEUEGDACASxKQT0JDh4H
            IxocLxcBAwsIEhUJHAkjDhQjJBwFBmhcDSERHhA1EQEEFhIJBDklBDkTFgQGGDELFBgwDjsVHgQ+IgowFAkrQg0HMjIYChYMEAI4EBoGEwNs
            DFQ8KgoMMQsREBQKAhoOKSAiLg4TDUgFDxoODgMHHAkMFyQRFRwfBwIFIXIIAQJAews3BAYrJwMnEA4LAR4BDAUMNgITDyERCgsUDyghEQQC
            AhYCBjcXCgUBFB0NEwkIDQcQFi0HHhABBQcFGDIWLgYXCQICEQgzBwIPCRMkOwoPBgUPGhYaKgkBDhICAgUPAR0EFCoUChJBDQEHIgYCCAMC
            BgcLAQQGAwYQCwMNBhUBDAYPBR8tBAIHAQQcBREODgUFDAQKAhQHAiEDDQYCBA0CAwIICgITGQEDAzgBCwIBIQEGAgkQCgEBBgUGDAgEBAEE
            AgoVKw4CCQYIBgIEBgIFBA0WCQkDBgoKBgEMCgIHERQCCAIFHQQKAxMCBBETDAgGQwYHAg4BBQQEFQQ+Bg4KBgcDDgMOJQgNCQcNCg0BIwoW
            CQoEAhIKAhgMBAwUAw8LBwIGDgUQBA0RCBkUCQEKAgUFBQEFBQ4CEgEKDRQgAhMBChcCCAEkAwEFBRABAgQKGRAGBgwCCSMiDggCCAwFARQG
            CAQCBRkMFgYFDwQDIyQMLA4GBC4MKAgYBA4CEiUCEAEJBh8UDSMPFwQsEFMiIQESFQQBFAEGYAICCwkNCBsRCCE0BAYGBCYTLgUCDCQIHAcv
            RQEKChgGGwINFQwdBgECLQEJBAkYBgYgIBIFFxIRG0IIJwoqIAQIBAMTAxUKDkIFFAoiEBgQCA4bCyUKAikPVhwECgwMBxABBQceEAoKBwYf
            Ix0UFhYRBwgCAlJSFgIPLSoTBR9QCSIDQy4GBQ4aUwsLCkYaHAgKH0AKJQY6Fh4qIwkDERcEHhcKBBUBDgcKBwIkBB5BBAMKGAEbCExZHgkI
            FQ8GVxIhEhEdNQQINB4KChgESi9SAQpJJQshgyFDAgpfEhJfBgIiIQ8tFAEGHhAfBxYEHAIIBAcFExUUEjYgRk5tBSgqAiwIagZfJBcTaQrW
            KE4GHysSJQsBFjYHVB0RAhMhLQMrOR9BjR0KNhU9BEYIEAgDLFkHQzsTBFgeGgQHGDQvCQ8KIw8MSjYeVgEfGAoIAw8FIhkYK54WX3N4JWwF
            RDYMDScGNVNbUgX/NFH/WDkM1xAnRd84Fo0FKixkMBAG//80ygEkbSj//////////////////6AE/////////0v//////////xgE////gyz/
            ////FP///9cUBP+5/3UEzAQI/8UECP//bv//BkxkmP////8s/zUE9P+xBCQEpP+xBPCc/yHgeAQU/7H/SQQ8BAwEpLgERCgEVAQM9ExgGARE
            /2kE/7VAGARMHDyELKgEtBAUcP+xJBQkCLD/Cf//Xv9dBEiMkATg/4H//yL/xQT////b9P+1//////////////9eBP8h//H/////UP//VnAQ
            /8lMBHwE//92BBCE/7EEUP+F/23/ZYxUBEwE/7n/gRywBP//NoAErID/////BPgMKCQkNAz/LRQcWBwUBCAoFARMBAwEJDAk4Oh81CBYzNT/
            wf8JvP8Z0AQw//n///LcnP///+f/kf///xP/////////UP//jv99BP//Nv/ZeFigBNjknJj//5oQeP9NOP8NeP8FFMQE//8GSP//RmD///8f
            qGBYCP95/6UokFRYrHhE/P+x2P/hvKAI5P////8QSAT/yVQEhGD/ff8N/1H/////////////QeD///////19/yj/QZz/uaA4DBAgZGToEP//
            /0s4//8KZOAocAQgNDB4ICwwGAg8QEBY/xmgbAwQBKT/UbwEEP/hMAQM/4kEhP//cvhsEBhsBARJBLsE/ykclAxIEHjMPBDYkP8hcMmfBGzA
            zFT/PVDAoM17BGD/hZA0BF0EV5EwCP90HJyt/9GIpP81T7GkNETIXP+cEf//7ltxIP//hkj/Lf///+c0////D///1gSkFCwExCw8QJgomGT/
            yf8tKP//SqRoLP/Z/0FM/w1IBIz/Ff////90qykE///pXaN9BP///55cXDH///4wCIxjtP//Bny8LBlbJIAEnAQIxBT/BdT/EUj/CZQMdP8V
            /1WESIVPBAUECP//Hf81DGAkKHwE0BBEOAQMVEz//5JYBDBkKASI/9FEzP/V/4HM//8uBGwE////n/9Kq8it////OwT/hAT/FU1kIA8EZYgE
            4P8tGy3/beO9vP8VDIDoHCyQWP////8LBBlgSCgLBAmo2FAcwARcuMD//5IE3Csp/8l4QxQ9PwQFENcE/40MXawIVAz/kYQMu3T/LQSsBAwE
            QBSg/7FRm2QIKAVwBAQjuBAITEj/dSAEGAhETf8QXARkGDwwwV//Jl8EVReMQMSgPP9VEAQE9HwpA/QELBEbSAQEQRwDFUAECP90Rf9kBGlX
            ZAUkW+QIxFwETQRQWyT//8uUDHgkBLgIdBggBP8tyDgkRAj/mRAM/wUU/yk0/2Vw/x03BDXMVATEBKc9/wn/PP8lwCj/BREbEGAMmAgJBKcR
            GAyboAwYNClLdHhAwAR8LR8ImDww/1WILRsMERO5F0D/YaWjJHAVP4AICWsdlKRcDGgQPx0/IQwsIFf/QgwnJRAQLAQEcP8VDzEkFJMsjAxg
            VP//////Bf////////////////99//////9t////////////////////////////////////////////////////////////////////////
            //////////////////////////////////////////////////////+I//////////////////////8N//8e////////////////////////
            /////////////6D///////////////7//+YE/////////yME////////agT//////////8hM/1n/yQz//////23///9PBAiE/7H/Ff91////
            /////zP///////////////////////////////////9X5P///6MIFASQCP8xyBD////jBAT//////AQESP///4v//yZI/5kM////o///qgQE
            4P/9TP///////////xH/////////TP//Of///////6uw/////////////////0X/PQT/oQj//9oI5P///1cI//9mBAj///8vPOT/////////
            K///Zv/t/3H/5bQEBP9h////////////////////////////////////cv//kpRE/w3/////bP////////////////////8o/////////48E
            ///iQP////////9r/////wD/4f99MAx8BP//////////////////////////////////////////////////////////////////////////
            /////////////////////////////////////////6QE/////+T///////////+hBP///////////////////9cM/////////4v/////////
            //////////+fDP///////////////////////////////6A0/1n/////////r///7v//////////////A///////////////////////cP//
            //////8v/////6D////rBP///////////+nkDP////////////////////////////////////84////////////////////////////////
            /////zD///////////////////////////////////////////////////////////////////8IBP///////////////////+P//0L/////
            jP////////////n//////////////////9b///8DBP///7//Yf//////////MAz//////////98I////////Diz//////////+j/if+x//9C
            0Oz///////////9p/////wgc/////4j///87DP////////+vBATUDBj//////3UI//////////////////////////////////////////8p
            //////////+w1ATk//8K////m7D///4I/1n/Nf///1sECP//Tv/////////////5//+LBAj//////0gECP//////////HP/B//96//+LPwwM
            KPn///8a/wkwjQhDDFRoCFj//woMJAx0BAgocAh5CFMpCwhYCI3/DQhUBAhDkVB4/9gZGH//////zVhofyFIjwQIjXgECOQMBDD/FQhkDDgI
            NAQInGAcCExoGCA4BAjoCGMZCEQIbBgECAgINJAECKRUCAwYMP9lCDgICHT/GQQIBEQIODzAkAQIIwQIHRAs4OtFCCgIDDcZPAhsrAj//w3A
            /14INwiN//+NCBxBuwj/zf8ZDAywCP8C/yCYuAgECQgsSwgMGAhICAT/Ff9ZvDxkCFgEBAQIBAQICP+VCIz/Hf//DjAYSAQImAgICP9dkAwQ
            CP8lDCQMOAiIBAQU6EsdBAhUBAQE///aZAwIzM//OQQI//+LCP/UBAj/bv8Z/0r/DAgICP//GgiqCP8j//8obwj//3//MAoINv+xhAi4CEww
            //+yHAj//0b///9LHQhHCBQECP///0j/CP8ZpJLz/39v/y4I//8IBAh5IYJPEdwI/6r/////cwj/uQgYCP+0DBIECIYM/11p////S7YECP+X
            BAhnCBb//z8ECP//rf//g///UdD/Tf+up/8h/////////1D//////1+1BAj/uQg4////Z///////VtkECFz//xoM/9yRYP8JBAjjGf95DCgg
            CPz//y4ICP9B9Bz/5fwI/+3/wTD/qTgcCP8p/10ECEz/Wf8BDOgI//9+/xk4GP9RBAj/GQj//77/2f8BBAh0BAgI////p///Ev//Xgj/LUgM
            GAj/FQz///+//6gRDP////+o1P//////////////ewjL//8KUNAM/6kI9Li4/xFUTAQIDGAw//8eCP91BAgsDAgs6Fj//64Ia20I/21oBAj/
            5QQI/50Qp/+GCP95CP/ZCP+0cQzoCIgIJHgMCAv//////53h/5QI/07//4oM//+2hAj//73//58I////////xP8x////mwQIjP////////83
            ////CgQI///OrAh0+Bj////b//9eCEwg////s/+9CDxQiNQIDP9tCOj/PQz/Df8R/22c/yEM+Ag4JKAIJAj/Xf9JWP//CgQI/3kIjBwI9AQI
            ///usHDA//9KBAhYfAQI////dzD///80gwj///////9JDPgI/////1j/Nf8VGwj/Jv9g////C0D//54ILP///wsY/woECP//ugj//8b//yoI
            ////////XqgMzDgMFAQI/73///8j/////xyAt/9OCHgIU4D/AQwo///iCP//pmUIKAj/rfifufgECP////9cCP///xv/pf8dCP8JCP9oCP//
            ////////////MA==
            """;

    private static final BitSet QUIRKS = new BitSet();

    static {
        int index = 0;
        for (byte gap : Base64.getDecoder().decode(GAPS.replace("\n", ""))) {
            index += gap & 255;
            QUIRKS.set(index, gap != -1);
        }
    }

    private TrigQuirks() {}

    /** Whether an angle's sine or cosine is the farther of the two doubles around the true value. */
    static boolean roundsAway(int angle, boolean cosine) {
        return QUIRKS.get(waveIndex(angle, cosine));
    }

    /** By how many doubles a slope must move to cross a border when Java's does, from -2 to 2. */
    static int slopeShift(int border, boolean left, boolean down) {
        for (int shift = -2; shift <= 2; shift++) {
            if (shift != 0 && QUIRKS.get(slopeIndex(border, left, down, shift))) {
                return shift;
            }
        }
        return 0;
    }

    static int waveIndex(int angle, boolean cosine) {
        return 2 * angle + (cosine ? 1 : 0);
    }

    static int slopeIndex(int border, boolean left, boolean down, int shift) {
        return 2 * STEPS + 16 * border + (left ? 8 : 0) + (down ? 4 : 0) + (shift < 0 ? shift + 2 : shift + 1);
    }
}
