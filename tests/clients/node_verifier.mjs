// Prints the event, if the Node SDK accepts its signature.
import { Resend } from "resend";

const { payload, headers, webhook_secret: webhookSecret } = JSON.parse(process.argv[2]);
const event = new Resend("re_unused").webhooks.verify({ payload, headers, webhookSecret });
console.log(JSON.stringify(event));
