// A certified OpenID provider, with a sign-in page of one field. It prints its address.
// POST /_steer replaces its `people`, and the claims to `forge` in the ID tokens that it signs.

import { generateKeyPairSync, sign } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json, text } from "node:stream/consumers";
import Provider from "oidc-provider";

const server = createServer().listen(0, "127.0.0.1");
await once(server, "listening");
const issuer = `http://127.0.0.1:${server.address().port}`;
const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
const steering = { people: {}, forge: {} };

const provider = new Provider(issuer, {
  clients: [
    {
      client_id: "sendledger",
      client_secret: "a-client-secret",
      application_type: "native", // so that the redirect may go to any port on loopback
      redirect_uris: ["", "/mail"].map((path) => `http://127.0.0.1${path}/login/sso/callback`),
    },
  ],
  jwks: { keys: [privateKey.export({ format: "jwk" })] },
  pkce: { required: () => true },
  claims: { profile: ["preferred_username"], email: ["email"], groups: ["groups"] },
  features: { devInteractions: { enabled: false } },
  findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...steering.people[sub] }) }),
  async loadExistingGrant({ oidc }) {
    const grant = new provider.Grant({ clientId: "sendledger", accountId: oidc.session.accountId });
    grant.addOIDCScope(oidc.params.scope);
    await grant.save();
    return grant;
  },
});

function forged(token) {
  const [header, payload] = token.split(".");
  const claims = { ...JSON.parse(Buffer.from(payload, "base64url")), ...steering.forge };
  const signed = `${header}.${Buffer.from(JSON.stringify(claims)).toString("base64url")}`;
  return `${signed}.${sign("sha256", Buffer.from(signed), privateKey).toString("base64url")}`;
}

provider.use(async (ctx, next) => {
  if (ctx.path === "/_steer") {
    ctx.body = Object.assign(steering, await json(ctx.req));
  } else if (!ctx.path.startsWith("/interaction/")) {
    await next();
    if (ctx.body?.id_token) ctx.body.id_token = forged(ctx.body.id_token);
  } else if (ctx.method === "GET") {
    ctx.body = '<form method="post"><input name="subject"><button>Go on</button></form>';
  } else {
    const accountId = new URLSearchParams(await text(ctx.req)).get("subject");
    const result = accountId ? { login: { accountId }, consent: {} } : { error: "access_denied" };
    ctx.redirect(await provider.interactionResult(ctx.req, ctx.res, result));
  }
});

server.on("request", provider.callback());
console.log(issuer);
